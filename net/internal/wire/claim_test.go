package wire

import (
	"math"
	"strings"
	"testing"
	"time"

	"example.com/headstart/predict"
)

func claiming(c *Claim) *Input {
	return &Input{Seq: 1, Orders: []Order{{Claim: c}}}
}

func TestTheLargestClaimArrivesAsSentWithinItsBytes(t *testing.T) {
	const longest = math.MaxInt64 / 4
	claim := Claim{From: maxTick, To: maxTick, Progress: wholeProgress, Stamp: longest, Offset: -longest}
	var codec Codec
	without := len(codec.Encode(claiming(nil)))
	datagram := codec.Encode(claiming(&claim))
	if size := len(datagram) - without; size > claimBytes {
		t.Errorf("it takes %d bytes, want at most %d", size, claimBytes)
	}
	var got Input
	if err := codec.Decode(datagram, &got); err != nil || *got.Orders[0].Claim != claim {
		t.Fatalf("got %+v, %v; want %+v", got, err, claim)
	}

	// The host decodes into the same message again while it still holds the claim.
	held := got.Orders[0].Claim
	if err := codec.Decode(codec.Encode(claiming(&Claim{To: 1})), &got); err != nil || *held != claim {
		t.Errorf("after the next input it is %+v, %v", held, err)
	}
}

func TestAClaimSaysWhatTimeWasViewed(t *testing.T) {
	var aimed Claim
	aimed.SetFrames(predict.Frames{From: 27, To: 39, Share: 0.25})
	for name, c := range map[string]struct {
		claim  *Claim
		viewed time.Duration // zero if it does not say
	}{
		"by frames":      {&aimed, time.Second},
		"by timestamp":   {&Claim{Stamp: time.Hour, Offset: time.Second - time.Hour}, time.Second},
		"an empty claim": {claim: new(Claim)},
		"no claim":       {},
	} {
		if viewed, says := c.claim.Viewed(30); viewed != c.viewed || says != (c.viewed != 0) {
			t.Errorf("%s: viewed %v, %t; want %v", name, viewed, says, c.viewed)
		}
	}
}

func TestAClaimOutOfRangeIsRefusedByName(t *testing.T) {
	for field, claim := range map[string]Claim{
		"first frame": {From: -1}, "second frame": {To: maxTick + 1}, "progress": {Progress: wholeProgress + 1},
		"timestamp": {Stamp: math.MaxInt64}, "clock offset": {Offset: math.MinInt64},
	} {
		var codec Codec
		if err := codec.Decode(codec.Encode(claiming(&claim)), new(Input)); err == nil || !strings.Contains(err.Error(), field) {
			t.Errorf("error = %v, want one that names the %s", err, field)
		}
	}
}
