package server

import (
	"log/slog"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/index/source"
)

// initializeParams keeps the capabilities as a tree, so that one the library does not know cannot fail the whole.
type initializeParams struct {
	ProcessID        int                        `json:"processId"`
	RootPath         string                     `json:"rootPath"`
	RootURI          uri.URI                    `json:"rootUri"`
	WorkspaceFolders []protocol.WorkspaceFolder `json:"workspaceFolders"`
	ClientInfo       struct {
		Name string `json:"name"`
	} `json:"clientInfo"`
	Capabilities any `json:"capabilities"`
	Options      any `json:"initializationOptions"`
}

// A client is what the editor can do, and what it asked for.
type client struct {
	name         string
	capabilities any
	unit         source.Unit
	encoding     string

	sourceFiles, status, prompts bool
}

func lookup(tree any, keys ...string) any {
	for _, key := range keys {
		object, _ := tree.(map[string]any)
		tree = object[key]
	}
	return tree
}

func (c client) can(keys ...string) bool { return lookup(c.capabilities, keys...) == true }

func (c client) lists(item string, keys ...string) bool {
	list, _ := lookup(c.capabilities, keys...).([]any)
	return slices.Contains(list, any(item))
}

func (c client) sendsFileEvents() bool {
	return c.can("workspace", "didChangeWatchedFiles", "dynamicRegistration")
}

// takesDocumentChanges also holds for Neovim, which applies them but advertises only the file operations that need them.
func (c client) takesDocumentChanges() bool {
	return c.can("workspace", "workspaceEdit", "documentChanges") || c.takesOperation("create") || c.takesOperation("rename")
}

func (c client) takesOperation(kind string) bool {
	return c.lists(kind, "workspace", "workspaceEdit", "resourceOperations")
}

func (c client) appliesEdits() bool { return c.can("workspace", "applyEdit") }

func (c client) takesActionLiterals() bool {
	return lookup(c.capabilities, "textDocument", "codeAction", "codeActionLiteralSupport") != nil
}

func (c client) resolvesEdits() bool {
	return c.takesActionLiterals() && c.lists("edit", "textDocument", "codeAction", "resolveSupport", "properties")
}

// actionList returns code actions as they are or, for a client that knows no better, just their commands.
func (c client) actionList(actions []protocol.CodeAction) []any {
	list := []any{}
	for _, action := range actions {
		if c.takesActionLiterals() {
			list = append(list, action)
		} else if action.Command.Command != "" {
			list = append(list, action.Command)
		}
	}
	return list
}

func readClient(params *initializeParams) client {
	c := client{
		name: params.ClientInfo.Name, capabilities: params.Capabilities, unit: source.UTF16, encoding: "utf-16",
		sourceFiles: lookup(params.Options, "sourceFiles") == true,
		status:      lookup(params.Options, "status") == true,
		prompts:     lookup(params.Options, "prompts") == true,
	}
	offered, _ := lookup(c.capabilities, "general", "positionEncodings").([]any)
	for _, encoding := range offered {
		name, _ := encoding.(string)
		if unit, ok := map[string]source.Unit{"utf-8": source.Bytes, "utf-16": source.UTF16, "utf-32": source.Runes}[name]; ok {
			c.unit, c.encoding = unit, name
			break
		}
	}
	return c
}

type object = map[string]any

// A feature is a kind of request that the server offers to answer.
type feature struct {
	name, provider, method string
	options                object
}

// markdownFeatures returns those that would get in the way of a source file's own language server.
func (c client) markdownFeatures() []feature {
	var rename object
	if c.can("textDocument", "rename", "prepareSupport") {
		rename = object{"prepareProvider": true}
	}
	return []feature{
		{"formatting", "documentFormattingProvider", protocol.MethodTextDocumentFormatting, nil},
		{"rename", "renameProvider", protocol.MethodTextDocumentRename, rename},
		{"completion", "completionProvider", protocol.MethodTextDocumentCompletion, object{"triggerCharacters": []string{"#", "(", "/", "-", ":", " ", "["}}},
		{"codeLens", "codeLensProvider", protocol.MethodTextDocumentCodeLens, object{"resolveProvider": false}},
		{"documentSymbol", "documentSymbolProvider", protocol.MethodTextDocumentDocumentSymbol, object{"label": "Decisions"}},
		{"documentHighlight", "documentHighlightProvider", protocol.MethodTextDocumentDocumentHighlight, nil},
		{"inlayHint", "inlayHintProvider", protocol.MethodTextDocumentInlayHint, nil},
		{"typeHierarchy", "typeHierarchyProvider", protocol.MethodTextDocumentPrepareTypeHierarchy, nil},
	}
}

func (c client) registersLater(feature string) bool {
	return c.sourceFiles && c.can("textDocument", feature, "dynamicRegistration")
}

func (s *server) capabilities() object {
	capabilities := object{
		"positionEncoding":        s.client.encoding,
		"textDocumentSync":        object{"openClose": true, "change": protocol.TextDocumentSyncKindIncremental, "save": true},
		"definitionProvider":      true,
		"hoverProvider":           true,
		"referencesProvider":      true,
		"workspaceSymbolProvider": true,
		"documentLinkProvider":    object{"resolveProvider": false},
		"codeActionProvider":      true,
		"executeCommandProvider":  object{"commands": slices.Sorted(maps.Keys(commands))},
		"workspace": object{
			"workspaceFolders": object{"supported": true, "changeNotifications": true},
			"fileOperations":   object{"willRename": object{"filters": []object{{"scheme": "file", "pattern": object{"glob": "**/*"}}}}},
		},
	}
	if s.client.takesActionLiterals() {
		capabilities["codeActionProvider"] = object{"codeActionKinds": []protocol.CodeActionKind{quickFix, rewrite, fixAll}, "resolveProvider": s.client.resolvesEdits()}
	}
	for _, feature := range s.client.markdownFeatures() {
		switch {
		case s.client.registersLater(feature.name):
		case feature.options == nil:
			capabilities[feature.provider] = true
		default:
			capabilities[feature.provider] = feature.options
		}
	}
	return capabilities
}

func (s *server) register() {
	register := func(registrations ...object) error {
		return s.conn.Call(s.ctx, protocol.MethodClientRegisterCapability, object{"registrations": registrations}, nil)
	}
	var features []object
	for _, feature := range s.client.markdownFeatures() {
		if s.client.registersLater(feature.name) {
			options := object{"documentSelector": []object{{"language": "markdown", "scheme": "file"}}}
			maps.Copy(options, feature.options)
			features = append(features, object{"id": feature.name, "method": feature.method, "registerOptions": options})
		}
	}
	if features != nil {
		if err := register(features...); err != nil {
			slog.Warn("the client refused the markdown features", "cause", err)
		}
	}
	if s.client.sendsFileEvents() {
		err := register(object{"id": "files", "method": protocol.MethodWorkspaceDidChangeWatchedFiles, "registerOptions": object{"watchers": []object{{"globPattern": "**/*"}}}})
		if err != nil {
			slog.Debug("the client refused to report file events", "cause", err)
		}
	}
}
