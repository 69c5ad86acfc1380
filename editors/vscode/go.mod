// Some npm packages ship Go files. This file keeps node_modules out of declog's `go test ./...`.
module declog/editors/vscode
