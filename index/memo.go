package index

// Memo returns what compute gave for a key since the workspace last changed, and calls it if there is none.
// The reads of compute are recorded only when it runs, so a rule must read the same itself.
func Memo[T any](s Snapshot, key any, compute func() T) T {
	value, known := s.state.memo.Load(key)
	if !known {
		value, _ = s.state.memo.LoadOrStore(key, compute())
	}
	return value.(T)
}
