// Each request gets a goroutine, which ends.
package main

import (
	"bytes"
	"time"
)

func main() {
	replies := make(chan []byte)
	for range time.Tick(time.Millisecond) {
		go func() { replies <- bytes.Repeat([]byte("x"), 20000) }()
		<-replies
	}
}
