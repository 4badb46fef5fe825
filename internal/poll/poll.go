// Package poll waits for things that give no signal when they happen.
package poll

import "time"

// Until calls done, soon at first and then less often, and reports whether it
// returned true within the limit.
func Until(limit time.Duration, done func() bool) bool {
	const longestPause = 200 * time.Millisecond
	deadline := time.Now().Add(limit)
	for pause := 5 * time.Millisecond; !done(); pause = min(pause+pause/4, longestPause) {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}
