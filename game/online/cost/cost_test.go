package cost

import (
	"bufio"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/lab"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

// A server whose CPU is measured runs as a process of its own, so that its
// client's is not counted. serverVariable makes the test binary one.
const (
	serverVariable = "HEADSTART_BENCH_SERVER"
	bareServer     = "bare"
	tick           = time.Second / time.Duration(game.DefaultTickRate)
)

func TestMain(m *testing.M) {
	switch role := os.Getenv(serverVariable); role {
	case "":
		os.Exit(m.Run())
	case bareServer:
		go serveBare()
	default:
		go serveScenario(role)
	}
	_, _ = io.Copy(io.Discard, os.Stdin) // until the benchmark is done
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serveScenario(file string) {
	h := must(online.Listen(online.HostOptions{Options: host.Options{Address: "127.0.0.1:0"}, Scenario: must(scenario.Load(file))}))
	fingerprint, _, _ := strings.Cut(h.JoinString(""), "@")
	fmt.Println(h.Addr(), fingerprint)
	panic(h.Serve(context.Background()))
}

var bareConfig = &quic.Config{EnableDatagrams: true}

func serveBare() {
	key, blank := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), new(x509.Certificate)
	certificate := tls.Certificate{PrivateKey: key, Certificate: [][]byte{must(x509.CreateCertificate(rand.Reader, blank, blank, key.Public(), key))}}
	listener := must(quic.ListenAddr("127.0.0.1:0", &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{bareServer}}, bareConfig))
	fmt.Println(listener.Addr(), "-")
	exchange(context.Background(), must(listener.Accept(context.Background())), 250)
}

// exchange sends a datagram every tick, and reads whatever comes.
func exchange(ctx context.Context, conn *quic.Conn, size int) {
	go func() {
		for err := error(nil); err == nil; {
			_, err = conn.ReceiveDatagram(ctx)
		}
	}()
	ticks, datagram := time.NewTicker(tick), make([]byte, size)
	defer ticks.Stop()
	for ctx.Err() == nil && conn.SendDatagram(datagram) == nil {
		<-ticks.C
	}
}

// cpuOf runs a server while play lasts, and returns the CPU that it used.
func cpuOf(b *testing.B, role string, play func(address, key string)) time.Duration {
	b.Helper()
	server := exec.CommandContext(b.Context(), os.Args[0])
	server.Env, server.Stderr = append(os.Environ(), serverVariable+"="+role, "QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING=true"), os.Stderr
	stdin, stdout := must(server.StdinPipe()), must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	words := strings.Fields(must(bufio.NewReader(stdout).ReadString('\n')))
	play(words[0], words[1])
	stdin.Close()
	if err := server.Wait(); err != nil {
		b.Fatal(err)
	}
	return server.ProcessState.UserTime() + server.ProcessState.SystemTime()
}

// endlessBattle writes a scenario of eight squads that are too tough to die, and never stop being ordered about.
func endlessBattle(tb testing.TB, units int) string {
	tb.Helper()
	var text strings.Builder
	side := 2
	for side*side < units/8 {
		side++
	}
	for squad := range 8 {
		player, row := squad%2+1, squad/2
		fmt.Fprintf(&text, "[[group]]\nname = 's%d'\nplayer = %d\nkind = 'dart'\ncount = %d\nhull = %d\nat = [%d, %d]\n",
			squad, player, units/8, game.MaxHealth, 64+(2*player-3)*(side/2+4), 64+(2*row-3)*(side+1)/2)
		for leg := range 2 {
			fmt.Fprintf(&text, "[[order]]\ntime = %g\nevery = 8\ngroup = 's%d'\ndo = 'attack-move'\nto = [%d, %d]\n",
				1+float64(squad)/2+4*float64(leg), squad, 60+8*leg, 64+(squad+3*leg)%5*side/2-side)
		}
	}
	file := filepath.Join(tb.TempDir(), "battle.toml")
	if err := os.WriteFile(file, []byte(text.String()), 0o600); err != nil {
		tb.Fatal(err)
	}
	return file
}

// BenchmarkHostCPU holds the host of a 200-unit battle at 150 ms against bare
// quic-go that exchanges as many datagrams. Each plays for 20 s of real time.
func BenchmarkHostCPU(b *testing.B) {
	const length = 20 * time.Second
	file, delay := endlessBattle(b, 200), link.Conditions{RTT: 150 * time.Millisecond}
	var ours, bare time.Duration
	for b.Loop() {
		ours += cpuOf(b, file, func(address, key string) {
			c := must(online.Dial(b.Context(), client.Options{Address: key + "@" + address, Link: link.New(delay, 1)}))
			defer c.Close()
			must(lab.Play(b.Context(), c, must(scenario.Load(file)).Script(1), length, func(*online.View) {}))
		})
		bare += cpuOf(b, bareServer, func(address, _ string) {
			ctx, cancel := context.WithTimeout(b.Context(), length)
			defer cancel()
			socket := link.New(delay, 1).Wrap(must(net.ListenPacket("udp", "127.0.0.1:0")))
			defer socket.Close()
			trust := &tls.Config{InsecureSkipVerify: true, NextProtos: []string{bareServer}} // it is this benchmark's own server
			exchange(ctx, must(quic.Dial(ctx, socket, must(net.ResolveUDPAddr("udp", address)), trust, bareConfig)), 16)
		})
	}
	b.ReportMetric(float64(ours)/float64(bare), "x-bare")
	b.ReportMetric(100*float64(ours)/float64(length)/float64(b.N), "%core")
}

// TestMemoryStaysFlat plays a battle in virtual time, with host and client in one
// heap. With HEADSTART_SOAK set it has 1,000 units and lasts an hour.
func TestMemoryStaysFlat(t *testing.T) {
	units, length := 48, 4*time.Minute
	if os.Getenv("HEADSTART_SOAK") != "" {
		units, length = 1000, time.Hour
	} else if testing.Short() {
		t.Skip("it takes a few seconds")
	}
	s := must(scenario.Load(endlessBattle(t, units)))
	synctest.Test(t, func(t *testing.T) {
		var router simnet.PerfectRouter
		socket := func(port int) net.PacketConn {
			return simnet.NewBlockingSimConn(&net.UDPAddr{IP: net.IPv4(192, 0, 2, 1), Port: port}, &router)
		}
		h := must(online.Listen(online.HostOptions{Options: host.Options{Socket: socket(1)}, Scenario: s}))
		go func() { _ = h.Serve(t.Context()) }() // a failure shows as the client's
		c := must(online.Dial(t.Context(), client.Options{
			Address: h.JoinString(h.Addr().String()), Socket: func() net.PacketConn { return socket(2) },
			Link: link.New(link.Conditions{RTT: 150 * time.Millisecond, Loss: 0.005}, 1),
		}))
		defer c.Close()

		script := s.Script(1)
		heapAfter := func(d time.Duration) float64 {
			must(lab.Play(t.Context(), c, script, d, func(*online.View) {}))
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return float64(stats.HeapAlloc) / 1e6
		}
		early, late := heapAfter(length/4), heapAfter(3*length/4)
		t.Logf("live heap: %.1f MB after %v, %.1f MB after %v", early, length/4, late, length)
		if late > 1.15*early {
			t.Error("the heap grows")
		}
	})
}
