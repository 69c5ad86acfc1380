package index

import "time"

// A Revision is a commit at which a workspace can be read. The zero value stands for none.
type Revision struct {
	ID      string
	Date    time.Time // when it was written, in its author's zone
	Author  string
	Subject string
}
