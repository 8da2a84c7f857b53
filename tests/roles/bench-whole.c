/* What FB_SUBMIT_WHOLE and the check for overtaken edits cost in a plant of 100,000 modules. */
#include "tests/roles/fb-room.h"

#define N_MODULES 100000

static void
measure (FbRoom *room, const FbUser *user, const char *what, const char *text)
{
  gint64 start_us = g_get_monotonic_time ();

  fb_room_do (room, user, text);
  g_print ("%-44s %9.1f ms\n", what, (double) (g_get_monotonic_time () - start_us) / 1e3);
}

int
main (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();
  g_autoptr (GString) merge = g_string_new ("module B0 Lag\n");

  for (int i = 1; i < N_MODULES; i++)
    g_string_append_printf (merge, "module B%d Lag in=B%d.out\n", i, i - 1);
  room->flags = FB_SUBMIT_WHOLE;
  room->seen = fb_engine_get_revision (room->engine);
  fb_room_do (room, room->ben, "set K 3");
  measure (room, room->ann, "The merge, after another's edit", merge->str);
  measure (room, room->ben, "An edit made before the merge was seen", "set K 4");
  measure (room, room->operator, "Two operations", "write SP 2\nwrite HAND 1");
  measure (room, room->ben, "An edit, an operation and a frame", "set K 5\nwrite SP 3\nstep");
  measure (room, room->instructor, "Two commands that are rehearsed", "fail LEVEL stuck\nspeed 2");
  return 0;
}
