package config

import "reflect"

// JSONSchema describes the configuration file, for completion in editors.
func JSONSchema(rules []string) map[string]any {
	schema := describe(reflect.TypeFor[Config](), "", rules)
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", "declog configuration"
	return schema
}

func describe(t reflect.Type, tag reflect.StructTag, rules []string) map[string]any {
	switch t.Kind() {
	case reflect.Int:
		return map[string]any{"type": "integer", "minimum": 1}
	case reflect.Pointer:
		return map[string]any{"type": "boolean"}
	case reflect.Slice:
		item := describe(t.Elem(), tag, rules)
		return map[string]any{"anyOf": []any{map[string]any{"type": "array", "items": item}, item}} // one item needs no list
	case reflect.String:
		if valid := choices(tag.Get("values"), rules); valid != nil {
			return map[string]any{"enum": valid}
		}
		return map[string]any{"type": "string"}
	}
	properties := map[string]any{}
	for _, key := range choices(tag.Get("keys"), rules) {
		properties[key] = describe(t.Elem(), tag, rules)
	}
	for _, field := range keyed(t) {
		property := describe(field.Type, field.Tag, rules)
		property["description"] = field.Tag.Get("doc")
		properties[field.Tag.Get("key")] = property
	}
	object := map[string]any{"type": "object", "properties": properties, "additionalProperties": false}
	if t == reflect.TypeFor[Log]() {
		object["type"] = []string{"object", "string"}
	}
	return object
}
