// Package fleettest has tests of hosts that store their rooms, alone and as a fleet. Hosts, clients and
// the store are all in one process, in virtual time. The game is a ledger of the orders that it is given.
package fleettest
