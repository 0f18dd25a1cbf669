package webapi

import (
	"context"
	"errors"
	"syscall/js"
)

// Try runs f, and returns what JavaScript threw in it.
func Try(f func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = errorOf(thrown.Value)
		default:
			panic(thrown)
		}
	}()
	f()
	return nil
}

// Await blocks until a promise is settled or ctx ends. Promises are settled by the
// browser's event loop, so it must not be called from a JavaScript callback.
func Await(ctx context.Context, promise js.Value) (js.Value, error) {
	type outcome struct {
		value js.Value
		err   error
	}
	settled := make(chan outcome, 1)
	var fulfil, reject js.Func
	settle := func(o outcome) {
		fulfil.Release()
		reject.Release()
		settled <- o
	}
	fulfil = js.FuncOf(func(_ js.Value, args []js.Value) any { settle(outcome{value: args[0]}); return nil })
	reject = js.FuncOf(func(_ js.Value, args []js.Value) any { settle(outcome{err: errorOf(args[0])}); return nil })
	promise.Call("then", fulfil, reject)

	select {
	case o := <-settled:
		return o.value, o.err
	case <-ctx.Done():
		return js.Undefined(), context.Cause(ctx)
	}
}

func errorOf(thrown js.Value) error {
	if thrown.Type() == js.TypeObject && thrown.Get("message").Truthy() {
		thrown = thrown.Get("message")
	}
	return errors.New(js.Global().Call("String", thrown).String())
}

// Bytes returns a copy of b as a Uint8Array.
func Bytes(b []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(b))
	js.CopyBytesToJS(array, b)
	return array
}
