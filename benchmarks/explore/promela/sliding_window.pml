/* examples/protocols/sliding_window.pvs, with a window of N and channels of C places. */
#define WRAP(n) ((n) % (N + 1))

bit buffer[N + 1];
byte base, held, sent, expected;
chan frames = [C] of { byte, bit };
chan acks = [C] of { byte };
byte n; /* scratch, 0 between steps: breadth-first search allows no hidden variable */

active proctype link() {
  do
  :: d_step { held < N -> buffer[WRAP(base + held)] = 0; held++ }
  :: d_step { held < N -> buffer[WRAP(base + held)] = 1; held++ }
  :: d_step { sent < held && nfull(frames) -> frames!WRAP(base + sent), buffer[WRAP(base + sent)]; sent++ }
  :: d_step { sent > 0 -> sent = 0 }
  :: d_step { nempty(frames) && nfull(acks) -> frames?n, _;
       expected = (n == expected -> WRAP(expected + 1) : expected); acks!expected; n = 0 }
  :: d_step { nempty(acks) -> acks?n; n = WRAP(n + N + 1 - base); base = WRAP(base + n);
       held = (held > n -> held - n : 0); sent = (sent > n -> sent - n : 0); n = 0 }
  :: d_step { frames?_, _ }
  :: d_step { acks?_ }
  od
}
