// Reads a file many times and checks each result, then prints one sample as JSON.
//
//	reads PATH TEXT ORDER READS AT_ONCE
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

type tally struct {
	checked, inFlight, maxInFlight int64
	failure                        string
	once                           sync.Once
}

func (t *tally) read(path, want string) {
	flying := atomic.AddInt64(&t.inFlight, 1)
	for {
		most := atomic.LoadInt64(&t.maxInFlight)
		if flying <= most || atomic.CompareAndSwapInt64(&t.maxInFlight, most, flying) {
			break
		}
	}
	data, err := os.ReadFile(path)
	atomic.AddInt64(&t.inFlight, -1)
	if err == nil && string(data) != want {
		err = fmt.Errorf("a read gave %q, not %q", data, want)
	}
	if err != nil {
		t.once.Do(func() { t.failure = err.Error() })
		return
	}
	atomic.AddInt64(&t.checked, 1)
}

func sample(path, want, order string, reads, atOnce int) map[string]interface{} {
	var t tally
	began := time.Now()
	if order == "sequential" {
		for i := 0; i < reads; i++ {
			t.read(path, want)
		}
	} else {
		for left := reads; left > 0; left -= atOnce {
			var wave sync.WaitGroup
			for i := 0; i < left && i < atOnce; i++ {
				wave.Add(1)
				go func() {
					defer wave.Done()
					t.read(path, want)
				}()
			}
			wave.Wait()
		}
	}
	return map[string]interface{}{
		"ms":            time.Since(began).Seconds() * 1000,
		"checked":       t.checked,
		"max_in_flight": t.maxInFlight,
		"failure":       t.failure,
	}
}

func number(text string) int {
	value, err := strconv.Atoi(text)
	if err != nil || value < 1 {
		fmt.Fprintf(os.Stderr, "%q is not a positive whole number\n", text)
		os.Exit(2)
	}
	return value
}

func main() {
	if len(os.Args) != 6 {
		fmt.Fprintln(os.Stderr, "usage: reads PATH TEXT ORDER READS AT_ONCE")
		os.Exit(2)
	}
	path, want, order := os.Args[1], os.Args[2], os.Args[3]
	reads, atOnce := number(os.Args[4]), number(os.Args[5])
	sample(path, want, order, reads, atOnce) // to warm up
	if err := json.NewEncoder(os.Stdout).Encode(sample(path, want, order, reads, atOnce)); err != nil {
		os.Exit(1)
	}
}
