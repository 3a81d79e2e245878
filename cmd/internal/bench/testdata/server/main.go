// Server is an MCP server that answers every request at once.
package main

import (
	"encoding/json"
	"fmt"
	"os"
)

func main() {
	var request struct{ ID int }
	for requests := json.NewDecoder(os.Stdin); requests.Decode(&request) == nil; {
		fmt.Printf(`{"jsonrpc":"2.0","id":%d,"result":{"content":[{"type":"text","text":"README.md"}]}}`+"\n", request.ID)
	}
}
