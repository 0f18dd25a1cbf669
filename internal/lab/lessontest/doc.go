// Package lessontest holds the built-in lessons to their word. It has only tests.
//
// Each lesson is played as the window plays it, by a real host and client over
// QUIC, in virtual time. Whatever its text says must be seen in the frames, more
// than once, and must stop when its switch is flipped.
package lessontest
