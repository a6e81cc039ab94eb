#include "go_asm.h"
#include "textflag.h"

// A Y register holds four points: x0 y0 x1 y1 x2 y2 x3 y3.

DATA one<>(SB)/4, $1.0
GLOBL one<>(SB), RODATA, $4

DATA radius<>(SB)/4, $0.5
GLOBL radius<>(SB), RODATA, $4

// func scanAVX2(found *[batch]hits, sorted []point, row, under *uint32, from, to int, prefetch uintptr) (busy uint64)
TEXT ·scanAVX2(SB), NOSPLIT, $0-80
	MOVQ         found+0(FP), DI
	MOVQ         sorted_base+8(FP), SI
	MOVQ         sorted_len+16(FP), R13
	MOVQ         row+32(FP), R8
	MOVQ         under+40(FP), R9
	MOVQ         to+56(FP), R10
	MOVQ         R10, R11
	SUBQ         from+48(FP), R11      // bodies left
	MOVQ         prefetch+64(FP), R14
	XORL         R12, R12              // busy
	VBROADCASTSS one<>(SB), Y7

	PCALIGN $32

body:
	PREFETCHT1 (R14)
	ADDQ       $const_cacheLine, R14

	DECQ       R10                     // i
	VCVTTSS2SI (SI)(R10*8), AX
	SHRL       $1, AX                  // the left of the two columns in reach
	MOVL       (R9)(AX*4), BX          // the first partner below

	LEAL (1+const_window)(R10), CX
	CMPL CX, 8(R8)(AX*4)
	JCS  crowd
	LEAL const_window(BX), CX
	CMPL CX, 8(R9)(AX*4)
	JCS  crowd
	CMPL CX, R13
	JHI  crowd

	VBROADCASTSD (SI)(R10*8), Y0
	VSUBPS       8(SI)(R10*8), Y0, Y1  // gaps to the window beside
	VSUBPS       (SI)(BX*8), Y0, Y2    // gaps to the window below
	VMULPS       Y1, Y1, Y1
	VMULPS       Y2, Y2, Y2
	VHADDPS      Y2, Y1, Y1            // squared distances, in interleaved pairs
	VPERMPD      $0xd8, Y1, Y1         // four beside, then four below
	VCMPPS       $1, Y7, Y1, Y1        // < 1
	VMOVMSKPS    Y1, DX

note:
	MOVW DX, -2(DI)(R11*2)
	NEGL DX                            // carries if there are hits
	ADCQ R12, R12
	DECQ R11
	JNE  body

	MOVQ R12, busy+72(FP)
	VZEROUPPER
	RET

crowd:
	MOVL $const_crowded, DX
	JMP  note

// func glideAVX2(previous, velocity, current *point, cell *uint32, bodies, columns int, dt float32, limit point) (moved int)
TEXT ·glideAVX2(SB), NOSPLIT, $0-72
	MOVQ         previous+0(FP), SI
	MOVQ         velocity+8(FP), DX
	MOVQ         current+16(FP), DI
	MOVQ         cell+24(FP), R8
	MOVQ         bodies+32(FP), CX
	ANDQ         $-const_lanes, CX
	XORL         AX, AX                // moved
	LEAQ         limit+52(FP), BX
	VBROADCASTSD (BX), Y8
	VBROADCASTSS radius<>(SB), Y7
	VBROADCASTSS dt+48(FP), Y6
	VMOVQ        columns+40(FP), X5
	VPBROADCASTD X5, X5
	VPCMPEQD     Y4, Y4, Y4            // -1
	JMP          more

	PCALIGN $32

vector:
	VMULPS  (DX)(AX*8), Y6, Y0
	VADDPS  (SI)(AX*8), Y0, Y0
	VCMPPS  $1, Y7, Y0, Y1             // position < radius
	VCMPPS  $1, Y0, Y8, Y2             // limit < position
	VORPS   Y1, Y2, Y1
	VTESTPS Y1, Y1
	JNE     done
	VMOVUPS Y0, (DI)(AX*8)

	VCVTTPS2DQ   Y0, Y0
	VPSUBD       Y4, Y0, Y0            // int(x)+1 and int(y)+1
	VEXTRACTI128 $1, Y0, X1
	VSHUFPS      $0xdd, X1, X0, X2     // the four ys
	VSHUFPS      $0x88, X1, X0, X0     // the four xs
	VPMULLD      X5, X2, X2
	VPSRLD       $1, X0, X0
	VPADDD       X2, X0, X0
	VMOVDQU      X0, (R8)(AX*4)
	ADDQ         $const_lanes, AX

more:
	CMPQ AX, CX
	JLT  vector

done:
	MOVQ AX, moved+64(FP)
	VZEROUPPER
	RET
