#include "engine/commands/fb-script.h"

#include "engine/commands/fb-quote.h"
#include "engine/model/fb-error.h"
#include "engine/model/fb-file.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define MANY G_MAXINT
#define MAX_PAIRS (FB_MAX_PORTS + 32)

static const struct
{
  const char *name;
  int least, most; /* plain words */
  gboolean has_keys;
  const char *usage;
} verbs[FB_N_VERBS] = {
  [FB_VERB_VAR] = { "var", 1, 1, TRUE, "var TAG key=value…" },
  [FB_VERB_MODULE] = { "module", 2, 2, TRUE, "module NAME ALGORITHM port=value…" },
  [FB_VERB_NOTE] = { "note", 1, 1, TRUE, "note NAME text=\"…\"" },
  [FB_VERB_TREND] = { "trend", 1, MANY, TRUE, "trend NAME TAG… span=2min" },
  [FB_VERB_WATCH] = { "watch", 1, MANY, TRUE, "watch NAME TAG…" },
  [FB_VERB_SHEET] = { "sheet", 1, 1, TRUE, "sheet NAME desc=\"…\"" },
  [FB_VERB_COMPOSITE] = { "composite", 1, 1, TRUE, "composite NAME desc=\"…\"" },
  [FB_VERB_PANEL] = { "panel", 1, 1, TRUE, "panel NAME key=value…" },
  [FB_VERB_INSTRUMENT] = { "instrument", 2, 2, TRUE, "instrument NAME TYPE panel=PANEL key=value…" },
  [FB_VERB_SYMBOL] = { "symbol", 1, 1, TRUE, "symbol NAME key=value…" },
  [FB_VERB_ALARM] = { "alarm", 2, 2, TRUE, "alarm NAME TAG kind=high limit=10" },
  [FB_VERB_LINK] = { "link", 2, 2, TRUE, "link NAME KIND key=value…" },
  [FB_VERB_MAP] = { "map", 2, 8, TRUE, "map LINK TAG … key=value…" },
  [FB_VERB_MALFUNCTION] = { "malfunction", 1, 1, TRUE, "malfunction NAME desc=\"…\"" },
  [FB_VERB_EFFECT] = { "effect", 1, 1, TRUE, "effect NAME malfunction=NAME tag=TAG kind=to value=0" },
  [FB_VERB_LESSON] = { "lesson", 1, 1, TRUE, "lesson NAME desc=\"…\" limit=10min" },
  [FB_VERB_EVENT] = { "event", 1, 1, TRUE, "event NAME lesson=NAME at=30s do=\"COMMAND\"" },
  [FB_VERB_ENDING] = { "ending", 1, 1, TRUE, "ending NAME lesson=NAME when=\"CONDITION\"" },
  [FB_VERB_OBJECTIVE] = { "objective", 1, 1, TRUE, "objective NAME lesson=NAME kind=keep key=value…" },
  [FB_VERB_ANSWER] = { "answer", 1, 1, TRUE, "answer NAME lesson=NAME at=30s do=\"COMMAND\"" },
  [FB_VERB_PART] = { "part", 1, 1, TRUE, "part INSTANCE/NAME id=N" },
  [FB_VERB_OPTION] = { "option", 0, 0, TRUE, "option key=value…" },
  [FB_VERB_EDIT] = { "edit", 1, 1, TRUE, "edit NAME key=value…" },
  [FB_VERB_SET] = { "set", 2, 2, FALSE, "set TAG VALUE" },
  [FB_VERB_CONNECT] = { "connect", 2, 2, FALSE, "connect TAG MODULE.port" },
  [FB_VERB_PIPE] = { "pipe", 2, 2, TRUE, "pipe MODULE.port MODULE.port" },
  [FB_VERB_DISCONNECT] = { "disconnect", 1, 1, FALSE, "disconnect MODULE.port" },
  [FB_VERB_REPLACE] = { "replace", 2, 2, TRUE, "replace NAME ALGORITHM port=value…" },
  [FB_VERB_RENAME] = { "rename", 2, 2, FALSE, "rename OLD NEW" },
  [FB_VERB_DELETE] = { "delete", 1, MANY, FALSE, "delete NAME…" },
  [FB_VERB_DISABLE] = { "disable", 0, MANY, TRUE, "disable NAME" },
  [FB_VERB_ENABLE] = { "enable", 0, MANY, TRUE, "enable NAME" },
  [FB_VERB_GROUP] = { "group", 3, MANY, TRUE, "group INSTANCE COMPOSITE MODULE… port=TAG…" },
  [FB_VERB_REORDER] = { "reorder", 1, MANY, TRUE, "reorder MODULE… before=MODULE" },
  [FB_VERB_DROP] = { "drop", 1, MANY, FALSE, "drop ID…" },
  [FB_VERB_DATASHEET] = { "datasheet", 2, 2, FALSE, "datasheet ALGORITHM \"TEXT\"" },
  [FB_VERB_UNDO] = { "undo", 0, 0, FALSE, "undo" },
  [FB_VERB_REDO] = { "redo", 0, 0, FALSE, "redo" },
  [FB_VERB_ADVANCE] = { "advance", 1, 1, FALSE, "advance 10s" },
  [FB_VERB_RECORD] = { "record", 1, MANY, TRUE, "record TAG… every=1s" },
  [FB_VERB_WRITE] = { "write", 2, 2, FALSE, "write TAG VALUE" },
  [FB_VERB_PRESS] = { "press", 1, 1, FALSE, "press TAG" },
  [FB_VERB_LIFT] = { "lift", 1, 1, FALSE, "lift TAG" },
  [FB_VERB_ACK] = { "ack", 0, MANY, FALSE, "ack ALARM…" },
  [FB_VERB_SHELVE] = { "shelve", 2, MANY, FALSE, "shelve ALARM… 10min" },
  [FB_VERB_UNSHELVE] = { "unshelve", 1, MANY, FALSE, "unshelve ALARM…" },
  [FB_VERB_OVERRIDE] = { "override", 2, 2, FALSE, "override TAG VALUE" },
  [FB_VERB_RELEASE] = { "release", 0, 1, FALSE, "release TAG" },
  [FB_VERB_FAIL] = { "fail", 2, 2, TRUE, "fail TAG bias value=1 delay=0s ramp=0s for=1min" },
  [FB_VERB_CLEAR] = { "clear", 0, 1, FALSE, "clear TAG" },
  [FB_VERB_INJECT] = { "inject", 1, 1, TRUE, "inject MALFUNCTION severity=50 delay=0s ramp=0s for=1min" },
  [FB_VERB_JUDGE] = { "judge", 3, 3, FALSE, "judge ID SIGN NUMBER" },
  [FB_VERB_AT] = { "at", 2, 2, FALSE, "at 10s COMMAND" },
  [FB_VERB_WHEN] = { "when", 2, 2, FALSE, "when \"CONDITION\" COMMAND" },
  [FB_VERB_DISARM] = { "disarm", 0, 1, FALSE, "disarm NUMBER" },
  [FB_VERB_BOOKMARK] = { "bookmark", 0, 1, FALSE, "bookmark \"TEXT\"" },
  [FB_VERB_BACKTRACK] = { "backtrack", 1, 1, TRUE, "backtrack 10s" },
  [FB_VERB_SEEK] = { "seek", 1, 1, TRUE, "seek 10s branch=1" },
  [FB_VERB_TAKEOVER] = { "takeover", 0, 0, FALSE, "takeover" },
  [FB_VERB_SNAPSHOT] = { "snapshot", 1, 1, TRUE, "snapshot NAME desc=\"…\"" },
  [FB_VERB_RESTORE] = { "restore", 1, 1, FALSE, "restore NAME" },
  [FB_VERB_REVISE] = { "revise", 1, 1, TRUE, "revise SNAPSHOT name=NEW desc=\"…\" opening=true" },
  [FB_VERB_FORGET] = { "forget", 1, 1, FALSE, "forget SNAPSHOT" },
  [FB_VERB_SAVED] = { "saved", 1, 1, TRUE, "saved SNAPSHOT time=0 desc=\"…\"" },
  [FB_VERB_STATE] = { "state", 1, 2, TRUE, "state MODULE ALGORITHM output=value…" },
  [FB_VERB_RUN] = { "run", 0, 0, FALSE, "run" },
  [FB_VERB_FREEZE] = { "freeze", 0, 0, FALSE, "freeze" },
  [FB_VERB_STEP] = { "step", 0, 0, FALSE, "step" },
  [FB_VERB_SPEED] = { "speed", 1, 1, FALSE, "speed 2" },
  [FB_VERB_RESET] = { "reset", 0, 1, FALSE, "reset" },
  [FB_VERB_START] = { "start", 1, 1, TRUE, "start LESSON trainee=\"NAME\"" },
  [FB_VERB_STOP] = { "stop", 0, 0, FALSE, "stop" },
  [FB_VERB_REMARK] = { "remark", 2, 2, FALSE, "remark RESULT \"TEXT\"" },
};

typedef struct
{
  FbScript script;
  char *words; /* each ends in a NUL; never longer than the text */
  GArray *commands;
  GPtrArray *args;
  GArray *pairs;
} Storage;

typedef struct
{
  const char *at, *end;
  char *out;
} Cursor;

static gboolean
at_space (const Cursor *cursor)
{
  guchar byte = (guchar) *cursor->at;

  if (byte < 0x80)
    return g_ascii_isspace (byte);
  return g_unichar_isspace (g_utf8_get_char (cursor->at)) || g_utf8_get_char (cursor->at) == 0xfeff;
}

static gboolean
read_quoted (Cursor *cursor, GError **error)
{
  static const char escapes[] = "\"\\nr", meanings[] = "\"\\\n\r";
  const char *start = cursor->at++;

  while (cursor->at < cursor->end && *cursor->at != '"')
    {
      const char *escape =
          *cursor->at == '\\' && cursor->at + 1 < cursor->end ? strchr (escapes, cursor->at[1]) : NULL;

      *cursor->out++ = *(escape != NULL ? &meanings[escape - escapes] : cursor->at);
      cursor->at += escape != NULL ? 2 : 1;
    }
  if (cursor->at == cursor->end)
    {
      g_autofree char *rest = g_strndup (start, (gsize) (cursor->end - start));

      return fb_refuse (error, _ ("The quote in %s is not closed. End it with \" on the same line."), rest);
    }
  cursor->at++;
  return TRUE;
}

/* Gives a NULL value at the end of the line. */
static gboolean
read_word (Cursor *cursor, FbPair *word, GError **error)
{
  *word = (FbPair){ 0 };
  while (cursor->at < cursor->end && at_space (cursor))
    cursor->at = g_utf8_next_char (cursor->at);
  if (cursor->at == cursor->end || *cursor->at == '#')
    return TRUE;

  word->value = cursor->out;
  while (cursor->at < cursor->end && !at_space (cursor))
    if (*cursor->at == '"')
      {
        if (!read_quoted (cursor, error))
          return FALSE;
      }
    else if (*cursor->at == '=' && word->key == NULL)
      {
        cursor->at++;
        *cursor->out++ = '\0';
        *word = (FbPair){ word->value, cursor->out };
      }
    else
      for (const char *next = g_utf8_next_char (cursor->at); cursor->at < next;)
        *cursor->out++ = *cursor->at++;
  *cursor->out++ = '\0';
  return TRUE;
}

static gboolean
find_verb (const FbPair *word, FbVerb *verb, GError **error)
{
  FbNearest nearest = { word->key != NULL ? word->key : word->value };

  for (*verb = 0; word->key == NULL && *verb < FB_N_VERBS; (*verb)++)
    if (g_ascii_strcasecmp (word->value, verbs[*verb].name) == 0)
      return TRUE;
  for (int i = 0; word->key == NULL && i < FB_N_VERBS; i++)
    fb_nearest_offer (&nearest, verbs[i].name);
  if (nearest.best != NULL)
    return fb_refuse_suggesting (error, nearest.best, _ ("“%s” is not a command."), nearest.word);
  return fb_refuse (error,
                    _ ("“%s” is not a command. A line starts with one such as var, module, set or advance."),
                    nearest.word);
}

static gboolean
add_pair (Storage *self, FbCommand *command, FbPair word, GError **error)
{
  const char *usage = verbs[command->verb].usage;

  if (*word.key == '\0')
    return fb_refuse (error, _ ("“=%s” has no key. Put no space round the =, as in: %s"), word.value, usage);
  if (!verbs[command->verb].has_keys)
    return fb_refuse (error, _ ("“%s=%s” does not belong here. Write: %s"), word.key, word.value, usage);
  if (command->n_pairs == MAX_PAIRS)
    return fb_refuse (error, _ ("“%s” is one key too many. A line has %d at most."), word.key, MAX_PAIRS);
  for (int i = 1; i <= command->n_pairs; i++)
    if (fb_same_name (g_array_index (self->pairs, FbPair, self->pairs->len - (guint) i).key, word.key))
      return fb_refuse (error, _ ("“%s” is given twice. Remove one."), word.key);
  g_array_append_val (self->pairs, word);
  command->n_pairs++;
  return TRUE;
}

static gboolean
has_tail (FbVerb verb)
{
  return verb == FB_VERB_AT || verb == FB_VERB_WHEN;
}

/* The rest of the line, as one word; a NULL value if there is none. */
static void
read_tail (Cursor *cursor, FbPair *word)
{
  while (cursor->at < cursor->end && at_space (cursor))
    cursor->at = g_utf8_next_char (cursor->at);
  *word = (FbPair){ NULL, cursor->at < cursor->end && *cursor->at != '#' ? cursor->out : NULL };
  while (word->value != NULL && cursor->at < cursor->end)
    *cursor->out++ = *cursor->at++;
  if (word->value != NULL)
    *cursor->out++ = '\0';
}

static gboolean
parse_line (Storage *self, Cursor *cursor, int line, GError **error)
{
  FbCommand command = { .line = line };
  FbPair word;

  if (cursor->end - cursor->at > FB_MAX_LINE_BYTES)
    return fb_refuse (error, _ ("This line is too long. Keep each under %d MB."), FB_MAX_LINE_BYTES >> 20);
  if (!g_utf8_validate_len (cursor->at, (gsize) (cursor->end - cursor->at), NULL))
    return fb_refuse (error, _ ("This line is not UTF-8 text. Save the file with the encoding UTF-8."));
  if (!read_word (cursor, &word, error))
    return FALSE;
  if (word.value == NULL)
    return TRUE;
  if (!find_verb (&word, &command.verb, error))
    return FALSE;

  for (;;)
    {
      if (has_tail (command.verb) && command.n_args == 1)
        read_tail (cursor, &word);
      else if (!read_word (cursor, &word, error))
        return FALSE;
      if (word.value == NULL)
        break;
      if (word.key != NULL && !add_pair (self, &command, word, error))
        return FALSE;
      if (word.key == NULL && command.n_args++ == verbs[command.verb].most)
        return !fb_refuse_lookalike (word.value, error) &&
               fb_refuse (error,
                          _ ("“%s” is one word too many. Quote text that has spaces, put none round = or "
                             "before a unit, and write: %s"),
                          word.value, verbs[command.verb].usage);
      if (word.key == NULL)
        g_ptr_array_add (self->args, (gpointer) word.value);
    }
  if (command.n_args < verbs[command.verb].least)
    return fb_refuse (error, _ ("“%s” needs more. Write: %s"), verbs[command.verb].name,
                      verbs[command.verb].usage);
  g_array_append_val (self->commands, command);
  return TRUE;
}

/* The arrays move as they grow, so commands point into them only at the end. */
static void
point_commands (Storage *self)
{
  const char *const *args = (const char *const *) self->args->pdata;
  const FbPair *pairs = (const FbPair *) (gpointer) self->pairs->data;

  for (guint i = 0; i < self->commands->len; i++)
    {
      FbCommand *command = &g_array_index (self->commands, FbCommand, i);

      command->args = args;
      command->pairs = pairs;
      args += command->n_args;
      pairs += command->n_pairs;
    }
  self->script = (FbScript){ self->commands->len, (const FbCommand *) (gpointer) self->commands->data };
}

FbScript *
fb_script_parse (const char *text, gssize length, int *line, GError **error)
{
  const char *end = text + (length < 0 ? strlen (text) : (gsize) length);
  Storage *self = g_new0 (Storage, 1);
  g_autoptr (FbScript) script = &self->script;
  Cursor cursor = { .at = text };

  cursor.out = self->words = g_malloc ((gsize) (end - text) + 1);
  self->commands = g_array_new (FALSE, FALSE, sizeof (FbCommand));
  self->args = g_ptr_array_sized_new (1);
  self->pairs = g_array_sized_new (FALSE, FALSE, sizeof (FbPair), 1);

  for (*line = 1; cursor.at < end; (*line)++)
    {
      for (cursor.end = cursor.at; cursor.end < end && *cursor.end != '\n' && *cursor.end != '\r';)
        cursor.end++;
      if (!parse_line (self, &cursor, *line, error))
        return NULL;
      cursor.at = cursor.end + (cursor.end < end);
      if (cursor.at < end && *cursor.end == '\r' && *cursor.at == '\n')
        cursor.at++;
    }
  point_commands (self);
  return g_steal_pointer (&script);
}

FbScript *
fb_script_load (GFile *file, const char *name, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GByteArray) text = fb_file_read (file, FB_MAX_SCRIPT_BYTES, NULL, &failure);
  FbScript *script;
  int line;

  if (text == NULL)
    {
      if (failure->domain == FB_ERROR)
        g_prefix_error (&failure, "%s: ", name);
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  script = fb_script_parse ((const char *) text->data, text->len, &line, error);
  if (script == NULL)
    g_prefix_error (error, "%s:%d: ", name, line);
  return script;
}

void
fb_script_free (FbScript *script)
{
  Storage *self = (Storage *) script;

  g_free (self->words);
  g_array_unref (self->commands);
  g_ptr_array_unref (self->args);
  g_array_unref (self->pairs);
  g_free (self);
}

void
fb_script_drop_snapshots (FbScript *script)
{
  GArray *commands = ((Storage *) script)->commands;
  guint n = 0;

  for (guint i = 0; i < script->n_commands; i++)
    if (script->commands[i].verb != FB_VERB_SAVED && script->commands[i].verb != FB_VERB_STATE)
      g_array_index (commands, FbCommand, n++) = script->commands[i];
  script->n_commands = n;
}

guint
fb_script_measure_edit (const FbScript *self, guint first)
{
  guint end = first;

  while (end < self->n_commands && self->commands[end].verb < FB_N_EDIT_VERBS)
    end++;
  return end - first;
}

guint
fb_script_measure_unit (const FbScript *self, guint first)
{
  guint end = first + 1;

  while (self->commands[first].verb == FB_VERB_SAVED && end < self->n_commands &&
         self->commands[end].verb == FB_VERB_STATE)
    end++;
  return MAX (end - first, fb_script_measure_edit (self, first));
}

const char *
fb_command_get (const FbCommand *self, const char *key)
{
  for (int i = 0; i < self->n_pairs; i++)
    if (g_ascii_strcasecmp (self->pairs[i].key, key) == 0)
      return self->pairs[i].value;
  return NULL;
}

const char *
fb_verb_get_name (FbVerb verb)
{
  return verbs[verb].name;
}

gboolean
fb_verb_may_be_triggered (FbVerb verb)
{
  return verb < FB_N_EDIT_VERBS || (verb >= FB_VERB_WRITE && verb <= FB_VERB_BOOKMARK) ||
         verb == FB_VERB_SNAPSHOT || verb == FB_VERB_FREEZE || verb == FB_VERB_SPEED;
}

gboolean
fb_verb_starts_with_tag (FbVerb verb)
{
  return verb == FB_VERB_SET || (verb >= FB_VERB_WRITE && verb <= FB_VERB_LIFT) ||
         (verb >= FB_VERB_OVERRIDE && verb <= FB_VERB_INJECT);
}

void
fb_command_print (const FbCommand *self, GString *text)
{
  g_string_append (text, verbs[self->verb].name);
  for (int i = 0; i < self->n_args; i++)
    {
      g_string_append_c (text, ' ');
      if (has_tail (self->verb) && i == 1)
        g_string_append (text, self->args[i]);
      else
        fb_append_word (text, self->args[i]);
    }
  for (int i = 0; i < self->n_pairs; i++)
    fb_append_text (text, self->pairs[i].key, self->pairs[i].value);
}
