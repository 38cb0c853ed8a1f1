/* examples/protocols/coherence.pvs, for N of 2 or 4 caches and two values.
   A constructor and its datum share a byte, the datum in the low bit. */
#define KIND(x) (x & 6)
#define DATUM(x) (x & 1)
#define shared 2
#define exclusive 4
#define invalidate 6 /* a grant is the line that it grants */
#define dropped 2
#define written_back 4
#define want_shared 1
#define want_exclusive 2

byte cache[N], requests[N], commands[N], replies[N];
byte sharers, to_invalidate; /* a bit for each cache */
unsigned wanted : 2, client : 2;
bit owned, memory, latest;

#define NODE(i) \
  :: d_step { !requests[i] && !cache[i] -> requests[i] = want_shared } \
  :: d_step { !requests[i] && KIND(cache[i]) != exclusive -> requests[i] = want_exclusive } \
  :: d_step { !wanted && requests[i] -> wanted = requests[i]; client = i; requests[i] = 0; to_invalidate = sharers } \
  :: d_step { !commands[i] && (to_invalidate & (1 << i)) && wanted && (wanted == want_exclusive || owned) -> \
       commands[i] = invalidate; to_invalidate = to_invalidate & ~(1 << i) } \
  :: d_step { commands[i] == invalidate && !replies[i] -> commands[i] = 0; \
       replies[i] = (KIND(cache[i]) == exclusive -> written_back + DATUM(cache[i]) : dropped); cache[i] = 0 } \
  :: d_step { wanted && replies[i] -> \
       if :: KIND(replies[i]) == written_back -> owned = 0; memory = DATUM(replies[i]) :: else fi; \
       replies[i] = 0; sharers = sharers & ~(1 << i) } \
  :: d_step { commands[i] && commands[i] != invalidate -> cache[i] = commands[i]; commands[i] = 0 } \
  :: d_step { KIND(cache[i]) == exclusive -> cache[i] = exclusive; latest = 0 } \
  :: d_step { KIND(cache[i]) == exclusive -> cache[i] = exclusive + 1; latest = 1 }

#define GRANT(kind) commands[client] = kind + memory; sharers = sharers | (1 << client); wanted = 0; client = 0

active proctype system() {
  do
  NODE(0) NODE(1)
#if N >= 4
  NODE(2) NODE(3)
#endif
  :: d_step { wanted == want_shared && !commands[client] && !owned -> GRANT(shared) }
  :: d_step { wanted == want_exclusive && !commands[client] && !owned && !sharers -> GRANT(exclusive); owned = 1 }
  od
}
