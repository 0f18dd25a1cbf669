package link

import (
	"math/rand/v2"
	"net"
	"sync"
	"time"
)

// pipe is one direction of a link, for all peers: it asks a path for each
// packet's fate and carries that out. It is safe for concurrent use.
type pipe struct {
	link   *Link
	queue  *queue
	stream bool // its packets are the parts of one, so none may be lost

	mu    sync.Mutex
	paths *peers[path]
}

func newPipe(link *Link, seed uint64) *pipe {
	seeds := rand.NewPCG(seed, 0)
	return &pipe{link: link, queue: newQueue(), paths: newPeers(func() *path { return newPath(seeds.Uint64()) })}
}

// send starts a copy of data on its way, and never blocks.
func (p *pipe) send(data []byte, peer net.Addr) {
	if len(data) > mtu || !p.stream && p.link.cutAt(time.Now()) {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Since(p.link.start)
	key, conditions := keyOf(peer), p.link.inRealTime()
	path := p.paths.get(key, now)
	if p.stream {
		conditions.TCP, now = true, now+p.link.CutFor()
	}
	fate := path.send(conditions, now, byteCount(len(data)), key.headers())
	for range fate.copies {
		p.queue.push(newPacket(data, peer, p.link.start.Add(fate.arrival)))
	}
}

// receive blocks, as [queue.pop] does, for the next packet to arrive. The caller
// releases it.
func (p *pipe) receive() (*packet, error) {
	for {
		arrived, err := p.queue.pop()
		if err != nil || p.stream || !p.link.cutAt(arrived.due) {
			return arrived, err
		}
		arrived.release()
	}
}
