// Package chaos breaks the real binary, its database, its card gateway and its broker at random
// while customers order, and then checks that nothing was lost or doubled.
//
// The seed fixes the faults and what each customer does. It cannot fix where the faults land.
package chaos
