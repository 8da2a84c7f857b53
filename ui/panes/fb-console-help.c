#include "ui/panes/fb-console-help.h"

#include "engine/commands/fb-script.h"
#include "ui/libraries/fb-library-words.h"

#include <glib/gi18n-lib.h>

/* Commands that only Flyball itself writes are left out. */
static const struct
{
  const char *words, *meaning;
} verbs[FB_N_VERBS] = {
  [FB_VERB_VAR] = { "TAG [type= value= unit= low= high= flags= desc=]", N_ ("Declares a variable.") },
  [FB_VERB_MODULE] = { "NAME ALGORITHM [PORT=…] [step=]",
                       N_ ("Adds a block. A port takes a number or a tag.") },
  [FB_VERB_NOTE] = { "NAME text=… [width= height=]", N_ ("Adds a note, or with a height a frame.") },
  [FB_VERB_TREND] = { "NAME TAG… [span=2min]", N_ ("Declares a trend, or replaces all the pens of one.") },
  [FB_VERB_WATCH] = { "NAME TAG…", N_ ("Declares a watch list, or replaces all the rows of one.") },
  [FB_VERB_SHEET] = { "NAME [desc= system= sheet=]", N_ ("Adds a sheet.") },
  [FB_VERB_COMPOSITE] = { "NAME [desc=]", N_ ("Declares a composite, whose members are named NAME/MEMBER.") },
  [FB_VERB_PANEL] = { "NAME [desc= system= size= style=]", N_ ("Adds an operator panel.") },
  [FB_VERB_INSTRUMENT] = { "NAME TYPE panel= [pos= size= key=@TAG…]", N_ ("Puts an instrument on a panel.") },
  [FB_VERB_ALARM] = { "NAME TAG [kind= limit= band= delay= priority=]", N_ ("Declares an alarm.") },
  [FB_VERB_LINK] = { "NAME KIND [key=…]", N_ ("Declares a link to equipment. It does not start it.") },
  [FB_VERB_MAP] = { "LINK TAG … [key=…]", N_ ("Maps a tag on a link. With * or ?, it maps all that match.") },
  [FB_VERB_MALFUNCTION] = { "NAME [desc= system= severity= ramp=]",
                            N_ ("Adds a malfunction to the catalogue.") },
  [FB_VERB_EFFECT] = { "NAME malfunction= tag= [kind= value= delay=]",
                       N_ ("Says what a malfunction does to a tag.") },
  [FB_VERB_LESSON] = { "NAME [desc= briefing= initial= limit= pass=]", N_ ("Adds a lesson.") },
  [FB_VERB_EVENT] = { "NAME lesson= do= [at= when=]", N_ ("Has something happen in a lesson.") },
  [FB_VERB_ENDING] = { "NAME lesson= when= [at= fails=]", N_ ("Ends a lesson on a condition.") },
  [FB_VERB_OBJECTIVE] = { "NAME lesson= kind= [weight= critical= hint=]",
                          N_ ("Says what a trainee is to achieve.") },
  [FB_VERB_ANSWER] = { "NAME lesson= do= [at= when= delay= for=]",
                       N_ ("Adds an action to a lesson’s model answer.") },
  [FB_VERB_INJECT] = { "MALFUNCTION [severity= delay= ramp= for=]",
                       N_ ("Begins a malfunction of the catalogue.") },
  [FB_VERB_START] = { "LESSON [trainee= answer=]", N_ ("Starts a lesson from its initial condition.") },
  [FB_VERB_STOP] = { "", N_ ("Breaks off the lesson.") },
  [FB_VERB_REMARK] = { "RESULT TEXT", N_ ("Puts a note on a result.") },
  [FB_VERB_OPTION] = { "[step= order= rounds= seed=]", N_ ("Changes the model’s settings.") },
  [FB_VERB_EDIT] = { "NAME key=value…", N_ ("Changes whatever the item’s own command takes.") },
  [FB_VERB_SET] = { "TAG VALUE", N_ ("Changes a constant or a coefficient.") },
  [FB_VERB_CONNECT] = { "TAG MODULE.port", N_ ("Wires an input or a coefficient.") },
  [FB_VERB_PIPE] = { "PORT PORT [node=NAME]",
                     N_ ("Joins two fluid ports or vessels, such as P1.to and V1.from.") },
  [FB_VERB_DISCONNECT] = { "MODULE.port",
                           N_ ("Takes a wire or a pipe away. A signal keeps its present value.") },
  [FB_VERB_REPLACE] = { "NAME ALGORITHM [PORT=…]",
                        N_ ("Gives a block another algorithm, and keeps its wires.") },
  [FB_VERB_RENAME] = { "OLD NEW", N_ ("Renames an item. All references follow.") },
  [FB_VERB_DELETE] = { "NAME…", N_ ("Deletes items.") },
  [FB_VERB_DISABLE] = { "NAME… [system=]", N_ ("Makes blocks, or a subsystem, hold their outputs.") },
  [FB_VERB_ENABLE] = { "NAME… [system=]", N_ ("Lets disabled blocks run again.") },
  [FB_VERB_GROUP] = { "INSTANCE COMPOSITE MODULE… [PORT=TAG]…", N_ ("Makes a composite of some blocks.") },
  [FB_VERB_REORDER] = { "MODULE… before=MODULE",
                        N_ ("Moves blocks in the listed order. Also takes after=.") },
  [FB_VERB_UNDO] = { "", N_ ("Takes back the last edit.") },
  [FB_VERB_REDO] = { "", N_ ("Makes an undone edit again.") },
  [FB_VERB_ADVANCE] = { "DURATION", N_ ("Runs for so long, such as 10s or 2min, at full speed.") },
  [FB_VERB_RECORD] = { "TAG… [every=]", N_ ("Prints values while the further lines of the entry advance.") },
  [FB_VERB_WRITE] = { "TAG VALUE", N_ ("Operates a variable that has a station flag.") },
  [FB_VERB_PRESS] = { "TAG", N_ ("Holds a momentary button down.") },
  [FB_VERB_LIFT] = { "TAG", N_ ("Lets it go, once the model has seen it.") },
  [FB_VERB_ACK] = { "[ALARM…]", N_ ("Acknowledges alarms, or all of them.") },
  [FB_VERB_SHELVE] = { "ALARM… DURATION", N_ ("Silences alarms for so long.") },
  [FB_VERB_UNSHELVE] = { "ALARM…", N_ ("Ends that early.") },
  [FB_VERB_OVERRIDE] = { "TAG VALUE", N_ ("Has every reader see that value.") },
  [FB_VERB_RELEASE] = { "[TAG]", N_ ("Ends an override, or all of them.") },
  [FB_VERB_FAIL] = { "TAG KIND [value= delay= ramp= for=]",
                     N_ ("A malfunction: stuck, to, bias, gain, drift or noise.") },
  [FB_VERB_CLEAR] = { "[TAG]", N_ ("Ends a malfunction, or all of them.") },
  [FB_VERB_AT] = { "TIME COMMAND", N_ ("Gives the command when the clock comes to that time.") },
  [FB_VERB_WHEN] = { "\"CONDITION\" COMMAND", N_ ("Gives the command once the condition holds.") },
  [FB_VERB_DISARM] = { "[NUMBER]", N_ ("Takes back a trigger, or all of them.") },
  [FB_VERB_BOOKMARK] = { "[\"TEXT\"]", N_ ("Marks this moment on the timeline.") },
  [FB_VERB_BACKTRACK] = { "TIME [branch=]", N_ ("Goes back to that time of the run, and takes over.") },
  [FB_VERB_SEEK] = { "TIME [branch=]",
                     N_ ("Shows that time of the run, or its end. Running then replays it.") },
  [FB_VERB_TAKEOVER] = { "", N_ ("Ends a replay, and goes on from here in a new branch.") },
  [FB_VERB_SNAPSHOT] = { "NAME [desc= opening=]", N_ ("Keeps the present state of the run.") },
  [FB_VERB_RESTORE] = { "NAME", N_ ("Goes back to a snapshot.") },
  [FB_VERB_REVISE] = { "SNAPSHOT [name= desc= opening=]",
                       N_ ("Renames or describes a snapshot, or has the project open in it.") },
  [FB_VERB_FORGET] = { "SNAPSHOT", N_ ("Deletes a snapshot.") },
  [FB_VERB_RUN] = { "", N_ ("Runs in real time.") },
  [FB_VERB_FREEZE] = { "", N_ ("Stops the clock.") },
  [FB_VERB_STEP] = { "", N_ ("Runs one frame.") },
  [FB_VERB_SPEED] = { "FACTOR", N_ ("Sets how many times faster than real time it runs: from 0.1, or max.") },
  [FB_VERB_RESET] = { "[cold]",
                      N_ ("Goes back to the opening snapshot. With none, or with cold, to time 0.") },
};

static void
append_verbs (GString *text, const char *title, FbVerb first, FbVerb end)
{
  g_string_append (text, title);
  for (FbVerb verb = first; verb < end; verb++)
    if (verbs[verb].meaning)
      g_string_append_printf (text, " %s", fb_verb_get_name (verb));
  g_string_append_c (text, '\n');
}

static char *
describe_algorithm (const FbModel *model, const FbAlgorithm *algorithm)
{
  g_autofree char *source = fb_algorithm_dup_source (algorithm, model);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s: %s", algorithm->name, _ (algorithm->help));
  for (const FbPort *port = algorithm->ports; port < algorithm->ports + algorithm->n_ports; port++)
    g_string_append_printf (text, "\n  %-10s %s", port->name, _ (port->help));
  for (int i = 0; i < FB_MAX_OPTIONS && algorithm->options[i].name; i++)
    g_string_append_printf (text, "\n  %-10s %s", algorithm->options[i].name, _ (algorithm->options[i].help));
  if (source)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (text, _ ("From the library %s"), source);
    }
  return g_string_free (text, FALSE);
}

char *
fb_console_dup_help (const FbModel *model, const char *topic)
{
  const FbAlgorithm *algorithm = fb_model_find_algorithm (model, topic);
  GString *text = g_string_new (NULL);

  if (*topic == '\0')
    {
      append_verbs (text, _ ("To declare:"), FB_VERB_VAR, FB_N_DECLARING_VERBS);
      append_verbs (text, _ ("To change:"), FB_N_DECLARING_VERBS, FB_VERB_ADVANCE);
      append_verbs (text, _ ("To run:"), FB_VERB_ADVANCE, FB_N_VERBS);
      g_string_append (text,
                       _ ("Type a tag or a block’s name for its value; “help set” or “help PID” for more."));
    }

  /* `step` is a command, and Step an algorithm. */
  for (FbVerb verb = 0; verb < FB_N_VERBS; verb++)
    if (verbs[verb].meaning && g_ascii_strcasecmp (topic, fb_verb_get_name (verb)) == 0)
      g_string_printf (text, "%s %s\n  %s\n", fb_verb_get_name (verb), verbs[verb].words,
                       _ (verbs[verb].meaning));
  if (algorithm)
    {
      g_autofree char *description = describe_algorithm (model, algorithm);

      g_string_append (text, description);
    }
  return g_string_free (text, text->len == 0);
}
