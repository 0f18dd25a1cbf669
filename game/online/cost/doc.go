// Package cost measures the CPU and the memory of a host that plays the RTS. It has only
// tests, which are apart from others so that they have the process to themselves.
package cost
