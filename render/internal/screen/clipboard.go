package screen

import (
	"errors"
	"strings"

	"example.com/headstart/internal/say"
)

// clipboard copies and pastes away from the frame, since the system may take its time.
type clipboard struct {
	read  func() (string, error)
	write func(string) error

	done   chan func() // what to do in the frame, once the system has answered; nil unless it is being asked
	copied string      // the last text that it took
	err    error
	toast  toast
}

func (c *clipboard) paste(into *textField) {
	c.ask("clipboard.cannot_paste", func() (func(), error) {
		text, err := c.read()
		return func() { into.pasted += strings.TrimSpace(text) }, err
	})
}

func (c *clipboard) copy(text string) {
	c.ask("clipboard.cannot_copy", func() (func(), error) { return func() { c.copied = text }, c.write(text) })
}

func (c *clipboard) ask(failure say.ID, system func() (then func(), err error)) {
	done := make(chan func(), 1)
	c.done, c.err, c.toast = done, nil, toast{}
	go func() {
		then, err := system()
		if err != nil {
			then = func() { c.err = errors.New(say.Text(failure, err)) }
		}
		done <- then
	}()
}

// receive acts on the system's answer, if that has come.
func (c *clipboard) receive() {
	select {
	case then := <-c.done:
		c.done = nil
		then()
	default:
	}
}
