package cli

// ConfigDir returns what stands in for a folder: the start of each key in the browser's storage.
func ConfigDir() (string, error) { return "headstart", nil }
