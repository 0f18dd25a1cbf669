// Command wasmjoin rewrites a WebAssembly program so that it compresses better.
//
//	wasmjoin FILE
//
// Go's linker leaves runs of zeros out of a program's data, by cutting it into as many as
// 100,000 segments. Their addresses cost more after gzip than the zeros would, so this joins
// them into one. The program's memory starts out exactly as before.
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
)

const (
	header      = "\x00asm\x01\x00\x00\x00"
	dataSection = 11
	// A segment starts with its memory, and then its address as an expression.
	beforeAddress, afterAddress = "\x00\x41", "\x0b" // memory 0, i32.const; end
	mostMemory                  = 1 << 28            // far more than a page's data
)

var errFormat = errors.New("it is not WebAssembly as Go's linker writes it")

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: wasmjoin FILE")
		os.Exit(2)
	}
	if err := rewrite(os.Args[1]); err != nil {
		fmt.Fprintf(os.Stderr, "cannot join the data of %s: %v\n", os.Args[1], err)
		os.Exit(1)
	}
}

func rewrite(path string) error {
	program, err := os.ReadFile(path)
	if err == nil {
		program, err = join(program)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, program, 0o644)
}

// join returns a program whose data is one segment, at address 0.
func join(program []byte) ([]byte, error) {
	r, joined := reader{rest: program}, []byte(header)
	for r.expect(header); len(r.rest) > 0; {
		id, section := r.number(), r.sized()
		if id == dataSection {
			data, err := memory(section)
			if err != nil {
				return nil, err
			}
			section = appendSized([]byte("\x01"+beforeAddress+"\x00"+afterAddress), data)
		}
		joined = appendSized(binary.AppendUvarint(joined, uint64(id)), section)
	}
	return joined, r.err
}

// memory returns what a data section puts in memory, from address 0.
func memory(section []byte) ([]byte, error) {
	r, image := reader{rest: section}, []byte(nil)
	for count := r.number(); count > 0 && r.err == nil; count-- {
		r.expect(beforeAddress)
		address := r.number() // signed, but never negative, and so written as an unsigned one could be
		r.expect(afterAddress)
		data := r.sized()
		image = append(image, make([]byte, max(address+len(data)-len(image), 0))...)
		copy(image[address:], data)
	}
	return image, r.err
}

func appendSized(to, data []byte) []byte {
	return slices.Concat(binary.AppendUvarint(to, uint64(len(data))), data)
}

// reader reads nothing more after its first error.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail() { r.rest, r.err = nil, errFormat }

func (r *reader) expect(text string) {
	var found bool
	if r.rest, found = bytes.CutPrefix(r.rest, []byte(text)); !found {
		r.fail()
	}
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > mostMemory {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

// sized reads a length, and then so many bytes.
func (r *reader) sized() (data []byte) {
	n := r.number()
	if n > len(r.rest) {
		r.fail()
		return nil
	}
	data, r.rest = r.rest[:n], r.rest[n:]
	return data
}
