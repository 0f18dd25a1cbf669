package predict_test

import (
	"testing"

	"example.com/headstart/predict"
)

func TestLessConfidenceChangesOnlyHowFastAnErrorGoes(t *testing.T) {
	s := predict.Smoother{Accept: 0.1, Snap: 3, Speed: 5}
	medium, low := s.For(predict.Medium), s.For(predict.Low)
	if s.For(predict.High) != s || medium.Speed <= s.Speed || low.Speed <= medium.Speed || low.Accept != s.Accept || low.Snap != s.Snap {
		t.Errorf("from %+v came %+v and %+v", s, medium, low)
	}
}
