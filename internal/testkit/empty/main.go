// Command empty does nothing. It is the floor that the benchmarks measure against.
package main

func main() {}
