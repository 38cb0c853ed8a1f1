/* examples/protocols/philosophers.pvs, for N of 5, 12 or 14. */
mtype = { has_left, eating, has_right };
#define thinking 0

mtype at[N];
bool taken[N];

#define RIGHT(i) ((i + 1) % N)
#define SEAT(i) \
  :: d_step { at[i] == thinking && !taken[i] -> at[i] = has_left; taken[i] = true } \
  :: d_step { at[i] == has_left && !taken[RIGHT(i)] -> at[i] = eating; taken[RIGHT(i)] = true } \
  :: d_step { at[i] == eating -> at[i] = has_right; taken[i] = false } \
  :: d_step { at[i] == has_right -> at[i] = thinking; taken[RIGHT(i)] = false }

active proctype table() {
  do
  SEAT(0) SEAT(1) SEAT(2) SEAT(3) SEAT(4)
#if N >= 12
  SEAT(5) SEAT(6) SEAT(7) SEAT(8) SEAT(9) SEAT(10) SEAT(11)
#endif
#if N >= 14
  SEAT(12) SEAT(13)
#endif
  od
}
