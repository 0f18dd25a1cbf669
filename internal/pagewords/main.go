// Command pagewords gives a page that is being built its words. It fills in the folder's
// index.html, which is a template, and writes the messages that the game may fetch beside it.
//
//	go run ./internal/pagewords DIR
package main

import (
	"bytes"
	"encoding/json"
	"html/template"
	"log"
	"os"
	"path/filepath"
	"strings"

	"example.com/headstart/internal/say"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: pagewords DIR")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal("pagewords: ", err)
	}
}

func write(dir string) error {
	// The page's own few words are part of it in every language, since they must tell of a host that has gone.
	own := map[string]map[string]string{}
	for _, l := range say.Languages {
		c, err := say.Load(l)
		if err != nil {
			return err
		}
		own[string(l)] = map[string]string{}
		for id, message := range c.Messages {
			if strings.HasPrefix(string(id), "page.") {
				own[string(l)][string(id)] = message
			}
		}
		if l == say.English { // which the game has built in
			continue
		}
		text, err := json.Marshal(c.Messages)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, say.FileOf(l)), text, 0o644); err != nil {
			return err
		}
	}

	index := filepath.Join(dir, "index.html")
	page, err := template.ParseFiles(index)
	if err != nil {
		return err
	}
	var filled bytes.Buffer
	if err := page.Execute(&filled, own); err != nil {
		return err
	}
	return os.WriteFile(index, filled.Bytes(), 0o644)
}
