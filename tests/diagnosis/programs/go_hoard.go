// Each request gets a goroutine, which blocks for ever on a reply that nobody reads.
package main

import (
	"bytes"
	"time"
)

func main() {
	for range time.Tick(time.Millisecond) {
		reply := make(chan []byte)
		go func() { reply <- bytes.Repeat([]byte("x"), 20000) }()
	}
}
