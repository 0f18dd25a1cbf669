package render

import "example.com/headstart/internal/say"

// saveExport has the browser download a file, and returns what to say of where it is.
func saveExport(_, name, ending string, data []byte) (string, error) {
	download(name+ending, data)
	return say.Text("dock.downloaded", name+ending), nil
}
