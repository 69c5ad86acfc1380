package mcp

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func schemaOf[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		panic(err) // a type of ours that JSON cannot hold
	}
	return schema
}

// inputSchema gives each argument one type. Some hosts refuse a tool whose list may also be null.
func inputSchema[In any]() *jsonschema.Schema {
	var simplify func(*jsonschema.Schema)
	simplify = func(s *jsonschema.Schema) {
		if i := slices.IndexFunc(s.Types, func(name string) bool { return name != "null" }); i >= 0 {
			s.Type, s.Types = s.Types[i], nil
		}
		for _, property := range s.Properties {
			simplify(property)
		}
		if s.Items != nil {
			simplify(s.Items)
		}
	}
	schema := schemaOf[In]()
	simplify(schema)
	return schema
}

// dropNulls takes an argument that is null as one that was left out.
func dropNulls(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		var arguments map[string]json.RawMessage
		if call, ok := request.(*sdk.CallToolRequest); ok && call.Params != nil && json.Unmarshal(call.Params.Arguments, &arguments) == nil && arguments != nil {
			maps.DeleteFunc(arguments, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
			call.Params.Arguments, _ = json.Marshal(arguments) // it was JSON a moment ago
		}
		return next(ctx, method, request)
	}
}

// noticeField is the field that any result may have beside its own.
const noticeField = "notice"

func outputSchema[Out any]() *jsonschema.Schema {
	schema := schemaOf[Out]()
	schema.Properties[noticeField] = &jsonschema.Schema{Type: "string", Description: "given if the workspace has no decision log; it names the folder that was searched"}
	return schema
}

func withNotice(result any, notice string) map[string]any {
	fields := map[string]any{noticeField: notice}
	data, _ := json.Marshal(result) // every result is a struct of plain values
	_ = json.Unmarshal(data, &fields)
	return fields
}
