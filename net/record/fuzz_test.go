package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"runtime"
	"slices"
	"testing"

	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

type token struct {
	ID   uint16 `net:"id"`
	X    int32  `net:"position"`
	Name string `net:"max=4"`
}

// FuzzReader is given bodies, and seals them itself: a fuzzer would never get past the checksums.
func FuzzReader(f *testing.F) {
	part := &replicate.Exact[[]token, token]{Of: func(list *[]token) *[]token { return list }, Max: 100}
	var pieces []Piece
	w, err := NewWriter(Header{TickRate: 30}, func(p Piece) { pieces = append(pieces, p) }, part)
	for tick := int32(0); tick < 4 && err == nil; tick++ {
		err = w.Write(predict.Tick(tick), &[]token{{1, tick * 3, "one"}, {uint16(2 + tick), 0, ""}}, []Seat{{Player: 1}})
	}
	if err != nil {
		f.Fatal(err)
	}
	w.Close()
	file, err := Join(pieces[0].Bytes(), pieces[1].Bytes())
	if err != nil {
		f.Fatal(err)
	}
	chunk, err := file.chunks[0].body(file.data)
	described, _ := json.Marshal(header{file.Header, file.tables})
	if err != nil {
		f.Fatal(err)
	}
	f.Add(described, chunk, uint32(4), pieces[2].Bytes())

	f.Fuzz(func(t *testing.T, header, chunk []byte, ticks uint32, rest []byte) {
		data := slices.Concat(newPiece(head{Kind: headerBlock}, header).Bytes(), newPiece(head{Kind: chunkBlock, Ticks: ticks}, chunk).Bytes(), rest)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		file, err := Open(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		r, err := NewReader(file, part)
		var frame Frame[[]token]
		for tick := predict.Tick(0); tick < 4 && err == nil; tick++ {
			if err = r.Read(tick, &frame); err != nil {
				break
			} else if _, _, err := replicate.NewEncoder[[]token, int](schemaOf(t, part), nil, 0, 0, &frame.State); err != nil {
				t.Errorf("what was read breaks the schema: %v", err)
			}
		}
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 8*8*maxCells {
			t.Errorf("%d bytes allocated", after.TotalAlloc-before.TotalAlloc)
		}
	})
}

func schemaOf(t *testing.T, part replicate.Part[[]token]) *replicate.Schema[[]token] {
	t.Helper()
	schema, err := replicate.NewSchema(30, part)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestAHeaderOfMillionsOfTablesIsRefusedBeforeTheyAreMade(t *testing.T) {
	body := slices.Concat([]byte(`{"tables":[`), bytes.Repeat([]byte("{},"), 1<<20), []byte("{}]}"))
	data := newPiece(head{Kind: headerBlock}, body).Bytes()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Open(bytes.NewReader(data), int64(len(data)))
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrDamaged) || spent > 8*uint64(len(body)) {
		t.Errorf("a file of %d bytes took %d to refuse, with the error %v", len(data), spent, err)
	}
}
