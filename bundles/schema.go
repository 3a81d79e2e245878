package bundles

import _ "embed"

// InputSchema is the JSON Schema of the document that labels and rules see.
//
//go:embed schemas/input.json
var InputSchema []byte
