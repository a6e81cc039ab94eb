package timeline

const chunkSize = 256

// list is an append-only sequence whose oldest items can be dropped. An item
// keeps its index and its address, and growing never copies the others.
type list[T any] struct {
	chunks  []*[chunkSize]T
	dropped int // whole chunks
	limit   int
}

func (l *list[T]) at(i int) *T { return &l.chunks[i/chunkSize-l.dropped][i%chunkSize] }

func (l *list[T]) has(i int) bool { return i >= l.dropped*chunkSize && i < l.limit }

func (l *list[T]) push(item T) {
	if l.limit%chunkSize == 0 {
		l.chunks = append(l.chunks, new([chunkSize]T))
	}
	*l.at(l.limit) = item
	l.limit++
}

// dropBefore frees the chunks that lie wholly before an index.
func (l *list[T]) dropBefore(i int) {
	for ; l.dropped < min(i, l.limit)/chunkSize; l.dropped++ {
		l.chunks[0] = nil
		l.chunks = l.chunks[1:]
	}
}
