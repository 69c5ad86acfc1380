package index

// Glimpse is the former name of Preview.
//
// Deprecated: use Preview.
type Glimpse = Preview

// NewGlimpse is the former name of NewPreview.
//
// Deprecated: use NewPreview.
func NewGlimpse(options Options) *Preview { return NewPreview(options) }

// Key is the former name of Dependency, which released signatures spell. New code says Dependency.
type Key uint64

// KeyBits is the former name of DependencyBits.
//
// Deprecated: use DependencyBits.
const KeyBits = DependencyBits

// Claims is the former name of Stated.
//
// Deprecated: use Stated. A claim is what a record says of the code.
func (s Snapshot) Claims(r *Record) []Edge { return s.Stated(r) }

// ClaimsOn is the former name of StatedOf.
//
// Deprecated: use StatedOf.
func (s Snapshot) ClaimsOn(r *Record) []Edge { return s.StatedOf(r) }
