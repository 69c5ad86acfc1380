package prose

import "fmt"

// Count returns a number with a noun that agrees with it.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
