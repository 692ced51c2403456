// gnark-crypto's sums, on one thread. Scalars are little-endian, and points are x, then y, big-endian.
package main

import "C"

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/consensys/gnark-crypto/ecc"
	bls "github.com/consensys/gnark-crypto/ecc/bls12-381"
	blsfr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bnfr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

// Each sums `count` of its terms from `first` on, and encodes the sum only if there is room for it.
var sums []func(first, count uint, encoded []byte)

var oneTask = ecc.MultiExpConfig{NbTasks: 1}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func item(list unsafe.Pointer, i, size int) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(list, i*size)), size)
}

func bigEndian(little []byte) []byte {
	big := slices.Clone(little)
	slices.Reverse(big)
	return big
}

type scalarOps[S any] interface {
	*S
	SetBytes([]byte) *S
}

type sumOps[J, P, S any] interface {
	*J
	MultiExp([]P, []S, ecc.MultiExpConfig) (*J, error)
}

type pointOps[J, P any] interface {
	*P
	FromJacobian(*J) *P
	Marshal() []byte
}

// J is the Jacobian form of the points P, and S is their scalar.
func prepare[J, P, S any, SumOps sumOps[J, P, S], PointOps pointOps[J, P], ScalarOps scalarOps[S]](
	total uint, scalars unsafe.Pointer, decode func(any) error,
) func(uint, uint, []byte) {
	k, p := make([]S, total), make([]P, total)
	for i := range k {
		ScalarOps(&k[i]).SetBytes(bigEndian(item(scalars, i, 32)))
		must(0, decode(&p[i]))
	}
	return func(first, count uint, encoded []byte) {
		sum := must(SumOps(new(J)).MultiExp(p[first:][:count], k[first:][:count], oneTask))
		if encoded != nil {
			copy(encoded, PointOps(PointOps(new(P)).FromJacobian(sum)).Marshal())
		}
	}
}

// The size of a point tells the curve. Returns the number of the job.
//
//export gnark_prepare
func gnark_prepare(pointSize, total uint, scalars, points unsafe.Pointer) uint {
	encoded := bytes.NewReader(unsafe.Slice((*byte)(points), total*pointSize))
	onBLS := bls.NewDecoder(encoded, bls.NoSubgroupChecks()).Decode
	onBN := bn254.NewDecoder(encoded, bn254.NoSubgroupChecks()).Decode
	switch pointSize {
	case bls.SizeOfG1AffineUncompressed:
		sums = append(sums, prepare[bls.G1Jac, bls.G1Affine, blsfr.Element](total, scalars, onBLS))
	case bls.SizeOfG2AffineUncompressed:
		sums = append(sums, prepare[bls.G2Jac, bls.G2Affine, blsfr.Element](total, scalars, onBLS))
	case bn254.SizeOfG1AffineUncompressed:
		sums = append(sums, prepare[bn254.G1Jac, bn254.G1Affine, bnfr.Element](total, scalars, onBN))
	default:
		sums = append(sums, prepare[bn254.G2Jac, bn254.G2Affine, bnfr.Element](total, scalars, onBN))
	}
	return uint(len(sums) - 1)
}

//export gnark_run
func gnark_run(job, first, count uint, encoded unsafe.Pointer, size uint) {
	sums[job](first, count, unsafe.Slice((*byte)(encoded), size))
}
