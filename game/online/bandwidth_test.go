package online

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/vmihailenco/msgpack/v5"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
)

// ackTicks is how long an acknowledgement takes over a round trip of 150 ms.
const ackTicks = 6

// brawl plays a battle like that of scripts/armies: four squads a side, too tough to die, of which one
// is sent into the middle every half second. It returns the bytes in a second's blocks, and calls each after every tick.
func brawl(tb testing.TB, units, seconds int, profile *replicate.Profile, each func(view *state)) float64 {
	tb.Helper()
	rules, rng := testRules(), rand.New(rand.NewPCG(1, 2))
	rules.Peaceful = false
	world, squads := game.NewWorld(rules), [8][]game.UnitID{}
	side := int(math.Ceil(math.Sqrt(float64(units / len(squads)))))
	width := float64(side + 1)
	for s := range squads {
		for i := range units / len(squads) {
			x, y := 64+float64(s%2*2-1)*(width/2+4)-width/2, 64+float64(s/2-2)*width
			u := world.Spawn(us+game.Player(s%2), game.Dart, game.At(x+float64(i%side), y+float64(i/side)))
			u.Hull, squads[s] = game.MaxHealth, append(squads[s], u.ID)
		}
	}
	p, sent := newPair(tb, world, roomy), 0
	p.encoder.Profile(profile)
	var acks []replicate.Ack
	for tick := range seconds * int(game.DefaultTickRate) {
		if s := tick / 15 % len(squads); tick%15 == 0 {
			to := game.At(58+12*rng.Float64(), 64+width*(2*rng.Float64()-1))
			p.order(game.Order{Player: us + game.Player(s%2), Verb: game.AttackMove, Units: squads[s], To: to})
			p.admit()
		}
		for d := p.send(); ; d = p.next() {
			p.deliver(d)
			if sent += len(d.block); !p.encoder.More() {
				break
			}
		}
		if acks = append(acks, p.decoder.Ack()); tick >= ackTicks-1 {
			p.encoder.Acknowledge(acks[tick+1-ackTicks])
		}
		p.checkOthers()
		each(&p.encoder.view)
	}
	return float64(sent) / float64(seconds)
}

func TestABattleOf200FitsInThreeAndAHalfKilobytesASecond(t *testing.T) {
	long(t)
	if rate := brawl(t, 200, 10, nil, func(*state) {}); rate > 3500 {
		t.Errorf("its blocks take %.0f bytes a second", rate)
	}
}

// columns returns the numbers that a client needs of a view, a row for each field: the
// motion and health of its own units, and what it is shown of the others.
func columns(view *state) (rows [22][]int32) {
	add := func(first int, values ...int32) {
		for i, v := range values {
			rows[first+i] = append(rows[first+i], v)
		}
	}
	bit := map[bool]int32{true: 1}
	for i := range view.own {
		u := &view.own[i]
		add(0, int32(u.Pos.X), int32(u.Pos.Y), int32(u.Facing), int32(u.Hull), int32(u.Shield), int32(u.Target), bit[u.Firing],
			int32(u.Task), int32(u.Stall), int32(u.Chase), int32(u.Goal.X), int32(u.Goal.Y), int32(u.Offset.X), int32(u.Offset.Y))
	}
	for i := range view.others {
		s := &view.others[i]
		add(14, int32(s.Pos.X), int32(s.Pos.Y), int32(s.Facing), int32(s.Hull), int32(s.Shield), int32(s.Target), bit[s.Firing], bit[s.Walking])
	}
	return rows
}

// BenchmarkBandwidth puts our blocks beside what most games would send on every tick: the whole view as msgpack, or
// its difference from the acknowledged one, compressed with zstd. The floor is the entropy of our own symbols.
func BenchmarkBandwidth(b *testing.B) {
	const seconds = 30
	compressor := must(zstd.NewWriter(nil, zstd.WithEncoderCRC(false)))
	for _, units := range []int{200, 1000} {
		b.Run(fmt.Sprint(units), func(b *testing.B) {
			for b.Loop() {
				var whole bytes.Buffer
				var past [][22][]int32
				var profile replicate.Profile
				var compressed, floor float64
				packer := msgpack.NewEncoder(&whole)
				packer.UseCompactInts(true)
				ours := brawl(b, units, seconds, &profile, func(view *state) {
					rows := columns(view)
					past = append(past, rows)
					check(packer.Encode(rows))
					var differences []byte
					for field, row := range past[max(len(past)-1-ackTicks, 0)] {
						for i, was := range row {
							differences = binary.AppendVarint(differences, int64(rows[field][i]-was))
						}
					}
					compressed += float64(len(compressor.EncodeAll(differences, nil)))
				})
				for _, cost := range profile.Costs() {
					floor += cost.Entropy
				}
				b.ReportMetric(ours/1000, "ours-kB/s")
				b.ReportMetric(float64(whole.Len())/seconds/ours, "msgpack/ours")
				b.ReportMetric(compressed/seconds/ours, "zstd/ours")
				b.ReportMetric(floor/seconds/ours, "entropy/ours")
			}
		})
	}
}
