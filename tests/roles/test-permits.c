/* Who may give which command. The expected roles are those of docs/roles.md. */
#include "engine/session/fb-permits.h"
#include "tests/roles/fb-room.h"

/* A command of each verb, and the least role that may give it. Those that the plant would refuse anyone have
 * a word of that refusal. */
static const struct
{
  FbUserRole least;
  const char *text, *refusal;
} examples[FB_N_VERBS] = {
  [FB_VERB_VAR] = { FB_ENGINEER, "var X" },
  [FB_VERB_MODULE] = { FB_ENGINEER, "module X Lag" },
  [FB_VERB_NOTE] = { FB_ENGINEER, "note X text=Hello" },
  [FB_VERB_TREND] = { FB_ENGINEER, "trend X SP" },
  [FB_VERB_WATCH] = { FB_ENGINEER, "watch X SP" },
  [FB_VERB_SHEET] = { FB_ENGINEER, "sheet X" },
  [FB_VERB_COMPOSITE] = { FB_ENGINEER, "composite X" },
  [FB_VERB_PANEL] = { FB_ENGINEER, "panel X" },
  [FB_VERB_INSTRUMENT] = { FB_ENGINEER, "instrument X Lamp panel=Nothing", "Nothing" },
  [FB_VERB_SYMBOL] = { FB_ENGINEER, "symbol X" },
  [FB_VERB_ALARM] = { FB_ENGINEER, "alarm X START" },
  [FB_VERB_LINK] = { FB_ENGINEER, "link X nothing", "nothing" },
  [FB_VERB_MAP] = { FB_ENGINEER, "map Nothing SP", "Nothing" },
  [FB_VERB_MALFUNCTION] = { FB_ENGINEER, "malfunction X" },
  [FB_VERB_EFFECT] = { FB_ENGINEER, "effect X malfunction=Secret-fault tag=SP value=0" },
  [FB_VERB_LESSON] = { FB_INSTRUCTOR, "lesson X" },
  [FB_VERB_EVENT] = { FB_INSTRUCTOR, "event X lesson=Secret-lesson do=freeze" },
  [FB_VERB_ENDING] = { FB_INSTRUCTOR, "ending X lesson=Secret-lesson when=START" },
  [FB_VERB_OBJECTIVE] = { FB_INSTRUCTOR, "objective X lesson=Secret-lesson kind=never when=START" },
  [FB_VERB_ANSWER] = { FB_INSTRUCTOR, "answer X lesson=Secret-lesson do=ack" },
  [FB_VERB_PART] = { FB_ENGINEER, "part X/Y id=99" },
  [FB_VERB_OPTION] = { FB_ENGINEER, "option seed=2" },
  [FB_VERB_EDIT] = { FB_INSTRUCTOR, "edit Secret-lesson pass=50" },
  [FB_VERB_SET] = { FB_ENGINEER, "set SP 3" },
  [FB_VERB_CONNECT] = { FB_ENGINEER, "connect SP M.in" },
  [FB_VERB_PIPE] = { FB_ENGINEER, "pipe X Y", "X" },
  [FB_VERB_DISCONNECT] = { FB_ENGINEER, "disconnect L.in" },
  [FB_VERB_REPLACE] = { FB_ENGINEER, "replace M Lag" },
  [FB_VERB_RENAME] = { FB_INSTRUCTOR, "rename Secret-lesson X" },
  [FB_VERB_DELETE] = { FB_INSTRUCTOR, "delete Secret-lesson" },
  [FB_VERB_DISABLE] = { FB_ENGINEER, "disable M" },
  [FB_VERB_ENABLE] = { FB_ENGINEER, "enable M" },
  [FB_VERB_GROUP] = { FB_ENGINEER, "group X Y M" },
  [FB_VERB_REORDER] = { FB_ENGINEER, "reorder M before=G" },
  [FB_VERB_DROP] = { FB_ENGINEER, "drop 999", "999" },
  [FB_VERB_DATASHEET] = { FB_ENGINEER, "datasheet X Y", "damaged" },
  [FB_VERB_UNDO] = { FB_INSTRUCTOR, "undo", "nothing to undo" },
  [FB_VERB_REDO] = { FB_INSTRUCTOR, "redo", "nothing to redo" },
  [FB_VERB_ADVANCE] = { FB_INSTRUCTOR, "advance 1s" },
  [FB_VERB_RECORD] = { FB_INSTRUCTOR, "record SP" },
  [FB_VERB_WRITE] = { FB_OPERATOR, "write SP 2" },
  [FB_VERB_PRESS] = { FB_OPERATOR, "press START" },
  [FB_VERB_LIFT] = { FB_OPERATOR, "lift START" },
  [FB_VERB_ACK] = { FB_OPERATOR, "ack" },
  [FB_VERB_SHELVE] = { FB_OPERATOR, "shelve HIGH 1min" },
  [FB_VERB_UNSHELVE] = { FB_OPERATOR, "unshelve HIGH" },
  [FB_VERB_OVERRIDE] = { FB_INSTRUCTOR, "override LEVEL 1" },
  [FB_VERB_RELEASE] = { FB_INSTRUCTOR, "release" },
  [FB_VERB_FAIL] = { FB_INSTRUCTOR, "fail LEVEL stuck" },
  [FB_VERB_CLEAR] = { FB_INSTRUCTOR, "clear" },
  [FB_VERB_INJECT] = { FB_INSTRUCTOR, "inject Secret-fault" },
  [FB_VERB_JUDGE] = { FB_INSTRUCTOR, "judge 1 open 0", "only by a lesson" },
  [FB_VERB_AT] = { FB_INSTRUCTOR, "at 1s write SP 2" },
  [FB_VERB_WHEN] = { FB_INSTRUCTOR, "when START write SP 2" },
  [FB_VERB_DISARM] = { FB_INSTRUCTOR, "disarm" },
  [FB_VERB_BOOKMARK] = { FB_INSTRUCTOR, "bookmark" },
  [FB_VERB_BACKTRACK] = { FB_INSTRUCTOR, "backtrack 0" },
  [FB_VERB_SEEK] = { FB_INSTRUCTOR, "seek end" },
  [FB_VERB_TAKEOVER] = { FB_INSTRUCTOR, "takeover" },
  [FB_VERB_SNAPSHOT] = { FB_INSTRUCTOR, "snapshot X" },
  [FB_VERB_RESTORE] = { FB_INSTRUCTOR, "restore Secret-start" },
  [FB_VERB_REVISE] = { FB_INSTRUCTOR, "revise Secret-start name=X" },
  [FB_VERB_FORGET] = { FB_INSTRUCTOR, "forget Secret-start" },
  [FB_VERB_SAVED] = { FB_INSTRUCTOR, "saved X" },
  [FB_VERB_STATE] = { FB_INSTRUCTOR, "state L Lag", "line of a snapshot" },
  [FB_VERB_RUN] = { FB_INSTRUCTOR, "run", "needs a clock" },
  [FB_VERB_FREEZE] = { FB_INSTRUCTOR, "freeze" },
  [FB_VERB_STEP] = { FB_INSTRUCTOR, "step" },
  [FB_VERB_SPEED] = { FB_INSTRUCTOR, "speed 2" },
  [FB_VERB_RESET] = { FB_INSTRUCTOR, "reset" },
  [FB_VERB_START] = { FB_INSTRUCTOR, "start Secret-lesson" },
  [FB_VERB_STOP] = { FB_INSTRUCTOR, "stop", "No lesson" },
  [FB_VERB_REMARK] = { FB_INSTRUCTOR, "remark 1 Good", "no result" },
};

static void
test_every_verb (void)
{
  for (FbVerb verb = 0; verb < FB_N_VERBS; verb++)
    {
      g_autoptr (FbRoom) room = fb_room_new ();

      g_assert_nonnull (examples[verb].text);
      g_assert_true (g_str_has_prefix (examples[verb].text, fb_verb_get_name (verb)));
      for (FbUserRole role = 0; role < examples[verb].least; role++)
        fb_room_assert_refused (room, room->by_role[role], examples[verb].text, FB_ERROR_FORBIDDEN,
                                fb_verb_get_name (verb));
      for (FbUserRole role = examples[verb].least; role < FB_N_USER_ROLES; role++)
        {
          g_autoptr (FbRoom) fresh = fb_room_new ();

          if (examples[verb].refusal != NULL)
            fb_room_assert_refused (fresh, fresh->by_role[role], examples[verb].text, FB_ERROR_REFUSED,
                                    examples[verb].refusal);
          else
            fb_room_do (fresh, fresh->by_role[role], examples[verb].text);
        }
    }
}

/* No edit gets past an instructor's role by waiting, however it is wrapped. */
static void
test_carried_edits (void)
{
  static const char *const wrappers[] = { "at 1s ", "when START ", "at 1s when START at 2s " };
  g_autoptr (FbRoom) room = fb_room_new ();

  for (FbVerb verb = 0; verb < FB_N_EDIT_VERBS; verb++)
    {
      g_autofree char *saved =
          g_strdup_printf ("saved X\nstate 1 trigger at=1s do=\"at 2s %s\"", examples[verb].text);

      fb_room_assert_refused (room, room->instructor, saved, FB_ERROR_FORBIDDEN, "Engineer");
      g_assert_cmpint (room->line, ==, 2);
      for (guint i = 0; i < G_N_ELEMENTS (wrappers); i++)
        {
          g_autofree char *text = g_strconcat (wrappers[i], examples[verb].text, NULL);

          fb_room_assert_refused (room, room->instructor, text, FB_ERROR_FORBIDDEN, "Engineer");
        }
    }
  fb_room_assert_refused (
      room, room->instructor,
      "saved X\nstate 1 trigger at=1s do=\"at 1 at 1 at 1 at 1 at 1 at 1 at 1 at 1 set K 1\"",
      FB_ERROR_REFUSED, "too deeply");
  fb_room_assert_refused (room, room->instructor, "edit Secret-event do=\"set K 1\"", FB_ERROR_FORBIDDEN,
                          "set|Engineer");
  fb_room_assert_refused (room, room->instructor, "answer X lesson=Secret-lesson do=\"at 1s set K 1\"",
                          FB_ERROR_FORBIDDEN, "set|Engineer");

  fb_room_do (room, room->instructor,
              "saved X\nstate 1 trigger at=1s do=\"write SP 4\"\nrestore X\nadvance 2s");
  g_assert_cmpfloat (fb_room_get (room, "SP"), ==, 4);
}

/* It is no command by itself, but the lesson puts `when` before it. */
static void
test_quoted_edit (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  fb_room_try (room, room->instructor,
               "event X lesson=Secret-lesson at=1s when=\"SP > 0\" do=\"\\\"set K 9\\\"\"", NULL);
  fb_room_do (room, room->instructor, "start Secret-lesson\nadvance 3s");
  g_assert_cmpfloat (fb_room_get (room, "K"), ==, 2);
}

static void
test_saved_trigger_names_its_author (void)
{
  static const char text[] =
      "saved X\nstate 1 trigger at=1s do=\"write SP 4\" user=Ben\nrestore X\nadvance 2s";
  g_autoptr (FbRoom) room = fb_room_new ();

  fb_room_do (room, room->instructor, text);
  g_assert_cmpstr (fb_room_find_event (room, "write SP 4")->user, ==, "Ida");
  fb_room_do (room, room->ann, text);
  g_assert_cmpstr (fb_room_find_event (room, "write SP 4")->user, ==, "Ben");
}

/* The plant may be advanced while anyone is being served. */
static void
test_trigger_acts_for_its_armer (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  fb_room_do (room, room->ann, "at 0 at 0 set K 7");
  fb_room_do (room, room->instructor, "at 0 write LEAK 1");
  fb_engine_serve (room->engine, room->observer, 0);
  fb_runtime_advance (fb_engine_get_runtime (room->engine), 1);
  fb_engine_tend (room->engine);
  g_assert_cmpfloat (fb_room_get (room, "K"), ==, 7);
  g_assert_cmpstr (fb_room_find_event (room, "set K 7")->user, ==, "Ann");
  g_assert_cmpstr (fb_room_find_event (room, "write LEAK 1")->user, ==, "Ida");

  /* The observer is still the one who is served. */
  g_assert_null (fb_engine_ask (room->engine, "upsets", NULL, NULL));
  fb_room_do (room, room->ann, "undo");
  g_assert_cmpfloat (fb_room_get (room, "K"), ==, 2);
}

static void
test_nothing_before_a_forbidden_line (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  fb_room_assert_refused (room, room->operator, "write SP 2\n\nfreeze", FB_ERROR_FORBIDDEN,
                          "freeze|Instructor|Operator");
  g_assert_cmpint (room->line, ==, 3);
}

static void
test_variables (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  fb_room_do (room, room->operator, "write SP 2\npress START\nwrite HAND 1\nwrite FREE 5\nwrite G.in 3");
  g_assert_cmpfloat (fb_room_get (room, "SP"), ==, 3);
  fb_room_assert_refused (room, room->operator, "write LEAK 1", FB_ERROR_FORBIDDEN, "LEAK");
  fb_room_assert_refused (room, room->operator, "press LEAK", FB_ERROR_FORBIDDEN, "LEAK");
  fb_room_assert_refused (room, room->operator, "lift LEAK", FB_ERROR_FORBIDDEN, "LEAK");
  fb_room_assert_refused (room, room->operator, "write K 1", FB_ERROR_FORBIDDEN, "K");
  fb_room_assert_refused (room, room->operator, "write L.tau 1", FB_ERROR_FORBIDDEN, "L.tau");
  fb_room_assert_refused (room, room->operator, "write SP many", FB_ERROR_REFUSED, "many");
  fb_room_do (room, room->instructor, "write LEAK 1");
  g_assert_cmpfloat (fb_room_get (room, "LEAK"), ==, 1);
}

static void
test_subsystems (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  /* By its sheet, by its own key, and an alarm by its tag. */
  fb_room_do (room, room->stoker, "write SP 4\npress START\nshelve HIGH 1s\nunshelve HIGH");
  fb_room_assert_refused (room, room->stoker, "write HAND 1", FB_ERROR_FORBIDDEN, "HAND|boiler");
  fb_room_assert_refused (room, room->stoker, "write FREE 1", FB_ERROR_FORBIDDEN, "FREE");
  fb_room_assert_refused (room, room->stoker, "ack HIGH OPEN", FB_ERROR_FORBIDDEN, "OPEN");
  fb_room_assert_refused (room, room->stoker, "shelve OPEN 1min", FB_ERROR_FORBIDDEN, "OPEN");

  /* A port of theirs is no way to another's variable. */
  fb_room_do (room, room->ann, "module N Gain in=HAND sheet=Drum");
  fb_room_assert_refused (room, room->stoker, "write N.in 1", FB_ERROR_FORBIDDEN, "HAND");

  fb_room_do (room, room->instructor, "write HAND 1\nadvance 1s");
  fb_room_do (room, room->stoker, "ack\nack");
  g_assert_cmpfloat (fb_room_get (room, "HIGH"), ==, FB_ALARM_ACTIVE);
  g_assert_cmpfloat (fb_room_get (room, "OPEN"), ==, FB_ALARM_ACTIVE | FB_ALARM_UNACKNOWLEDGED);
  g_assert_cmpstr (fb_room_find_event (room, "ack HIGH")->user, ==, "Stoker");
  g_assert_cmpint (fb_room_find_event (room, "ack")->kind, !=, FB_EVENT_WRITE);
  fb_room_do (room, room->operator, "ack");
  g_assert_cmpfloat (fb_room_get (room, "OPEN"), ==, FB_ALARM_ACTIVE);
}

static void
test_replay (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  fb_room_do (room, room->instructor, "advance 5s\nseek 2s");
  fb_room_assert_refused (room, room->operator, "write SP 2", FB_ERROR_FORBIDDEN, "past");
  fb_room_do (room, room->instructor, "takeover");
  fb_room_do (room, room->operator, "write SP 2");
}

static void
test_many_operations (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 1000; i++)
    g_string_append (text, "write SP 2\n");
  fb_room_do (room, room->operator, text->str);
  fb_room_assert_refused (room, room->operator, g_string_append (text, "ack")->str, FB_ERROR_REFUSED, "1000");

  g_string_assign (text, "ack HIGH OPEN");
  for (int i = 0; i < 1000; i++)
    g_string_append (text, " high");
  fb_room_do (room, room->operator, text->str);
  fb_room_assert_refused (room, room->operator, g_string_append (text, " OPEN")->str, FB_ERROR_REFUSED,
                          "1000");
}

static void
test_instructor_edits_only_lessons (void)
{
  static const char *const beyond[] = {
    "edit K value=2",      "edit M pos=1,1",      "edit Secret-effect value=1",
    "delete Secret-fault", "delete Secret-aim M", "delete Drum",
    "rename K X",          "rename M.out X",      "rename LEVEL G.out",
    "lesson X id=500",     "lesson X\nset K 1",   "lesson X\nrename X Y\nedit M k=1",
  };
  g_autoptr (FbRoom) room = fb_room_new ();
  g_autoptr (FbUser) demoted = fb_user_new ("Ann", FB_INSTRUCTOR, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (beyond); i++)
    fb_room_assert_refused (room, room->instructor, beyond[i], FB_ERROR_FORBIDDEN, "Engineer");

  /* This rename would change an instrument too. */
  fb_room_do (room, room->ann, "panel P\ninstrument I Lamp panel=P link=@Secret-lesson");
  fb_room_assert_refused (room, room->instructor, "rename Secret-lesson X", FB_ERROR_FORBIDDEN, "“I”");
  fb_room_assert_refused (room, demoted, "undo", FB_ERROR_FORBIDDEN, "Engineer");

  fb_room_do (room, room->instructor, "lesson X\nevent X1 lesson=X do=freeze\nrename X Y\nedit Y pass=10");
  fb_room_do (room, room->instructor, "undo");
  g_assert_null (fb_room_find (room, "Y"));
  fb_room_do (room, room->instructor, "redo");
  g_assert_nonnull (fb_room_find (room, "X1"));
}

static void
test_log (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  fb_room_do (room, room->ann, "set K 3");
  fb_room_do (room, room->instructor, "start Secret-lesson answer=true");
  fb_room_do (room, room->operator, "write HAND 1");
  fb_room_do (room, room->ben, "advance 3s");
  g_assert_cmpstr (fb_room_find_event (room, "set K 3")->user, ==, "Ann");
  g_assert_cmpstr (fb_room_find_event (room, "advance 3s")->user, ==, "Ben");
  g_assert_cmpstr (fb_room_find_event (room, "write HAND 1")->user, ==, "Oscar");
  g_assert_cmpint (fb_room_find_event (room, "write HAND 1")->kind, ==, FB_EVENT_WRITE);
  g_assert_cmpstr (fb_room_find_event (room, "inject Secret-fault")->user, ==, "Ida");
  g_assert_cmpint (fb_room_find_event (room, "inject Secret-fault")->kind, ==, FB_EVENT_INSTRUCT);
  g_assert_cmpstr (fb_room_find_event (room, "write SP 2")->user, ==, "Ida");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/permits/every-verb", test_every_verb);
  g_test_add_func ("/permits/carried-edits", test_carried_edits);
  g_test_add_func ("/permits/quoted-edit", test_quoted_edit);
  g_test_add_func ("/permits/saved-trigger-names-its-author", test_saved_trigger_names_its_author);
  g_test_add_func ("/permits/trigger-acts-for-its-armer", test_trigger_acts_for_its_armer);
  g_test_add_func ("/permits/nothing-before-a-forbidden-line", test_nothing_before_a_forbidden_line);
  g_test_add_func ("/permits/variables", test_variables);
  g_test_add_func ("/permits/subsystems", test_subsystems);
  g_test_add_func ("/permits/replay", test_replay);
  g_test_add_func ("/permits/many-operations", test_many_operations);
  g_test_add_func ("/permits/instructor-edits-only-lessons", test_instructor_edits_only_lessons);
  g_test_add_func ("/permits/log", test_log);
  return g_test_run ();
}
