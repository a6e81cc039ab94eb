#include "go_asm.h"
#include "textflag.h"

// func locateAVX2(places *[batch]place, previous, current *[batch]world.Point, to *projection)
// A Y register holds four points: x0 y0 x1 y1 x2 y2 x3 y3.
TEXT ·locateAVX2(SB), NOSPLIT, $0-32
	MOVQ         places+0(FP), DI
	MOVQ         previous+8(FP), SI
	MOVQ         current+16(FP), DX
	MOVQ         to+24(FP), BX
	VBROADCASTSS projection_mix(BX), Y8
	VBROADCASTSD projection_scale(BX), Y9
	VBROADCASTSS projection_offset(BX), Y10
	VPBROADCASTQ projection_last(BX), Y11
	MOVL         projection_stride(BX), AX
	SHLQ         $32, AX
	INCQ         AX
	VMOVQ        AX, X12
	VPBROADCASTQ X12, Y12                   // 1 and the stride
	MOVQ         $(const_phases<<32+1), AX
	VMOVQ        AX, X13
	VPBROADCASTQ X13, Y13                   // 1 and phases
	VPCMPEQD     Y14, Y14, Y14
	VPSRLD       $29, Y14, Y14              // phases-1
	XORL         AX, AX

four:
	PREFETCHT0 (8*const_batch)(SI)(AX*8)
	PREFETCHT0 (8*const_batch)(DX)(AX*8)
	VMOVUPS    (SI)(AX*8), Y0
	VMOVUPS    (DX)(AX*8), Y1
	VSUBPS     Y0, Y1, Y1
	VMULPS     Y8, Y1, Y1
	VADDPS     Y0, Y1, Y0                   // between the two states
	VMULPS     Y9, Y0, Y0
	VADDPS     Y10, Y0, Y0
	VCVTTPS2DQ Y0, Y0

	VPMINUD  Y11, Y0, Y1
	VPCMPEQQ Y0, Y1, Y1                     // in sight, both ways
	VPAND    Y1, Y0, Y0

	VPSRLD  $3, Y0, Y1
	VPMULLD Y12, Y1, Y1
	VPAND   Y14, Y0, Y0
	VPMULLD Y13, Y0, Y0
	VPHADDD Y0, Y1, Y0                      // two corners, then their phases
	VPSHUFD $0xd8, Y0, Y0
	VMOVDQU Y0, (DI)(AX*8)

	ADDL $4, AX
	CMPL AX, $const_batch
	JLT  four
	VZEROUPPER
	RET

// func pressAVX2(pixels *uint32, stride int, places *[batch]place, tints *[batch]uint8, covered *[phases * phases][4]uint64, paints *[256]uint64)
// A Y register holds a stamp's four pixels, with 16 bits for each channel.
TEXT ·pressAVX2(SB), NOSPLIT, $0-48
	MOVQ pixels+0(FP), DI
	MOVQ stride+8(FP), R8
	LEAQ (DI)(R8*4), R8                     // the row below
	MOVQ places+16(FP), SI
	MOVQ tints+24(FP), R9
	MOVQ covered+32(FP), R10
	MOVQ paints+40(FP), R11
	XORL CX, CX

disc:
	MOVL    place_corner(SI)(CX*8), AX
	MOVL    place_phase(SI)(CX*8), BX
	SHLL    $5, BX
	MOVBLZX (R9)(CX*1), DX

	VMOVQ        (DI)(AX*4), X0
	VMOVHPS      (R8)(AX*4), X0, X0
	VPMOVZXBW    X0, Y0
	VPBROADCASTQ (R11)(DX*8), Y1
	VPSHUFLW     $0xd8, Y1, Y1              // a wide colour has red before green
	VPSHUFHW     $0xd8, Y1, Y1
	VPSUBW       Y0, Y1, Y1
	VPMULLW      (R10)(BX*1), Y1, Y1
	VPSLLW       $8, Y0, Y0
	VPADDW       Y1, Y0, Y0
	VPSRLW       $8, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	VMOVQ        X0, (DI)(AX*4)
	VMOVHPS      X0, (R8)(AX*4)

	// Neighbours share pixels, and each would wait for the last one's store.
	// Steps of 17 visit the whole batch, and leave time between neighbours.
	ADDB $17, CL
	JNE  disc
	VZEROUPPER
	RET
