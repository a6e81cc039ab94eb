package history

import (
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

func TestAPagedHistoryReadsAsAPlainOneDoes(t *testing.T) {
	for _, capacity := range []int{0, 100, 5000, 100_000} {
		var all []Record
		plain := New(capacity)
		paged := NewPaged(capacity, func(skip int64, records []Record) { copy(records, all[skip:]) })
		for frame := range 90_000 {
			r := Record{Frame: loop.Frame{Real: time.Duration(1+frame%7) * 50 * time.Microsecond, Steps: frame % 2, Step: time.Millisecond}}
			plain.Add(r)
			if all = append(all, paged.Add(r)); frame == 3000 {
				plain.Forget()
				paged.Forget()
			}
		}
		if paged.Len() != plain.Len() || paged.Totals() != plain.Totals() || paged.Diagnose() != plain.Diagnose() {
			t.Fatalf("capacity %d: %d frames and %+v, want %d and %+v", capacity, paged.Len(), paged.Diagnose(), plain.Len(), plain.Diagnose())
		}
		oldest := paged.At(0) // whose page is pushed out of the cache
		for i := range plain.Len() {
			if *paged.At(i) != *plain.At(i) || paged.Real(i) != plain.Real(i) || plain.Real(i) != plain.At(i).Real {
				t.Fatalf("capacity %d, index %d: %+v, want %+v", capacity, i, paged.At(i), plain.At(i))
			}
		}
		if *oldest != *plain.At(0) {
			t.Errorf("capacity %d: the oldest has become %+v", capacity, oldest)
		}
	}
}
