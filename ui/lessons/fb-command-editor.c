#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-script.h"
#include "engine/runtime/fb-action.h"
#include "ui/fb-question.h"
#include "ui/inspector/fb-compound.h"
#include "ui/inspector/fb-editor.h"
#include "ui/lessons/fb-compounds.h"
#include "ui/lessons/fb-name-entry.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

enum
{
  SEVERITY,
  DELAY,
  RAMP,
  FOR,
  N_OPTIONS
};

static const struct
{
  const char *key, *label, *tooltip;
} options[N_OPTIONS] = {
  { "severity", N_ ("Severity"), N_ ("From 0 to 100. If empty, as in the catalogue") },
  { "delay", N_ ("Delay"), N_ ("How much later it begins") },
  { "ramp", N_ ("Ramp"), N_ ("How long it takes to grow to its full size") },
  { "for", N_ ("Lasts"), N_ ("If empty, until it is cleared") },
};

typedef struct
{
  FbVerb verb; /* FB_N_VERBS for text of any kind */
  const char *label;
  gboolean needs_name;
  FbNames names;
  gboolean has_value;
  guint options; /* a bit for each */
} Form;

#define TIMING (1 << DELAY | 1 << RAMP | 1 << FOR)

/* An operator has those from FIRST_OPERATION on. */
static const Form forms[] = {
  { FB_VERB_INJECT, N_ ("Malfunction"), TRUE, FB_NAMES_MALFUNCTIONS, FALSE, 1 << SEVERITY | TIMING },
  { FB_VERB_FAIL, N_ ("Fail"), TRUE, FB_NAMES_TAGS, TRUE, TIMING },
  { FB_VERB_CLEAR, N_ ("Clear"), FALSE, FB_NAMES_TAGS | FB_NAMES_MALFUNCTIONS },
  { FB_VERB_OVERRIDE, N_ ("Override"), TRUE, FB_NAMES_TAGS, TRUE },
  { FB_VERB_RELEASE, N_ ("Release"), FALSE, FB_NAMES_TAGS },
  { FB_VERB_FREEZE, N_ ("Freeze"), FALSE },
#define FIRST_OPERATION 6
  { FB_VERB_WRITE, N_ ("Operate"), TRUE, FB_NAMES_CONTROLS, TRUE },
  { FB_VERB_PRESS, N_ ("Press"), TRUE, FB_NAMES_CONTROLS },
  { FB_VERB_LIFT, N_ ("Let go"), TRUE, FB_NAMES_CONTROLS },
  { FB_VERB_ACK, N_ ("Acknowledge"), FALSE, FB_NAMES_ALARMS },
  { FB_N_VERBS, N_ ("Other command") },
};

#define ANY_TEXT (&forms[G_N_ELEMENTS (forms) - 1])

#define FB_TYPE_COMMAND_EDITOR (fb_command_editor_get_type ())
G_DECLARE_FINAL_TYPE (FbCommandEditor, fb_command_editor, FB, COMMAND_EDITOR, FbCompound)

struct _FbCommandEditor
{
  FbCompound parent_instance;

  const Form *first, *shown;
  GtkWidget *verb, *name, *kind, *value, *unit, *text, *second_line;
  GtkWidget *options[N_OPTIONS];
};

G_DEFINE_FINAL_TYPE (FbCommandEditor, fb_command_editor, FB_TYPE_COMPOUND)

void
fb_list_fail_labels (const char *labels[7])
{
  const char *all[] = { _ ("sticks"),
                        _ ("fails to"),
                        _ ("is off by"),
                        _ ("is multiplied by"),
                        _ ("drifts by"),
                        _ ("has noise of"),
                        NULL };

  memcpy (labels, all, sizeof all);
}

/* ---- Reading a command ---- */

/* Its words last as long as the script. */
typedef struct
{
  const Form *form;
  const char *name, *value, *options[N_OPTIONS];
  guint kind;
} Reading;

/* What no form can say in full has the form ANY_TEXT. */
static Reading
read_command (const FbScript *script, const Form *form)
{
  const FbCommand *command = script && script->n_commands == 1 ? script->commands : NULL;
  Reading reading = { 0 };
  int n_pairs = 0;

  while (command && form != ANY_TEXT && form->verb != command->verb)
    form++;
  if (!command || form == ANY_TEXT || command->n_args > 1 + form->has_value)
    return (Reading){ ANY_TEXT };

  reading.form = form;
  reading.name = command->n_args > 0 ? command->args[0] : NULL;
  reading.value = command->n_args > 1 ? command->args[1] : NULL;
  if (form->verb == FB_VERB_FAIL)
    {
      while (fb_fail_names[reading.kind] &&
             g_ascii_strcasecmp (fb_fail_names[reading.kind], command->args[1]) != 0)
        reading.kind++;
      n_pairs += (reading.value = fb_command_get (command, "value")) != NULL;
    }
  for (int o = 0; o < N_OPTIONS; o++)
    if (form->options & 1u << o)
      n_pairs += (reading.options[o] = fb_command_get (command, options[o].key)) != NULL;
  return n_pairs == command->n_pairs && fb_fail_names[reading.kind] ? reading : (Reading){ ANY_TEXT };
}

/* ---- The control ---- */

static const Form *
get_form (FbCommandEditor *self)
{
  return self->first + gtk_drop_down_get_selected (GTK_DROP_DOWN (self->verb));
}

static guint
get_kind (FbCommandEditor *self)
{
  return gtk_drop_down_get_selected (GTK_DROP_DOWN (self->kind));
}

static gboolean
takes_value (FbCommandEditor *self)
{
  return get_form (self)->has_value &&
         (get_form (self)->verb != FB_VERB_FAIL || get_kind (self) != FB_FAIL_STUCK);
}

static gboolean
print_form (FbCommandEditor *self, const Form *form, GString *text, GError **error)
{
  g_autofree char *name = fb_question_dup_answer (GTK_EDITABLE (self->name)), *value = NULL;

  if (!*name && form->needs_name)
    return fb_refuse (error, _ ("Type what it acts on, or choose that from the list."));
  if (takes_value (self) && !(value = fb_compound_dup_word (self->value, error)))
    return FALSE;
  if (value && !*value)
    return fb_refuse (error, _ ("Type a value for %s."), name);

  g_string_append (text, fb_verb_get_name (form->verb));
  if (*name && form->names)
    fb_append_word (g_string_append_c (text, ' '), name);
  if (form->verb == FB_VERB_FAIL)
    g_string_append_printf (text, " %s", fb_fail_names[get_kind (self)]);
  if (value)
    fb_append_word (g_string_append (text, form->verb == FB_VERB_FAIL ? " value=" : " "), value);

  for (int o = 0; o < N_OPTIONS; o++)
    if (form->options & 1u << o)
      {
        g_autofree char *word = fb_compound_dup_word (self->options[o], error);

        if (!word)
          return FALSE;
        if (*word)
          fb_append_text (text, options[o].key, word);
      }
  return TRUE;
}

static char *
dup_text (FbCompound *compound, GError **error)
{
  FbCommandEditor *self = FB_COMMAND_EDITOR (compound);
  g_autoptr (GString) text = g_string_new (NULL);

  if (get_form (self) == ANY_TEXT)
    return fb_question_dup_answer (GTK_EDITABLE (self->text));
  return print_form (self, get_form (self), text, error) ? g_strdup (text->str) : NULL;
}

static void
set_text (FbCompound *compound, const char *text)
{
  FbCommandEditor *self = FB_COMMAND_EDITOR (compound);
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, NULL);
  Reading reading = *text ? read_command (script, self->first) : (Reading){ self->first };

  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->verb), (guint) (reading.form - self->first));
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->kind), reading.kind);
  fb_editor_set_text (self->name, reading.name ? reading.name : "");
  fb_editor_set_text (self->text, text);
  fb_compound_show_word (self->value, reading.value);
  for (int o = 0; o < N_OPTIONS; o++)
    fb_compound_show_word (self->options[o], reading.options[o]);
}

static void
arrange (FbCompound *compound)
{
  FbCommandEditor *self = FB_COMMAND_EDITOR (compound);
  const Form *form = get_form (self);
  gboolean is_fail = form->verb == FB_VERB_FAIL;
  g_autofree char *unit = NULL;
  FbVariableInfo info;

  if (takes_value (self) && !(is_fail && get_kind (self) == FB_FAIL_GAIN) &&
      fb_name_entry_describe (self->name, &info))
    unit = is_fail && get_kind (self) == FB_FAIL_DRIFT ? g_strconcat (info.unit ? info.unit : "", "/s", NULL)
           : info.type == FB_BOOL                      ? g_strdup (_ ("1 or 0"))
                                                       : g_strdup (info.unit);
  fb_name_entry_set_visible (self->name, form->names != 0);
  fb_name_entry_offer (self->name, form->names);
  if (!form->needs_name)
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->name), _ ("All"));
  gtk_widget_set_visible (self->kind, is_fail);
  gtk_widget_set_visible (self->value, takes_value (self));
  fb_show_remark (self->unit, unit);
  gtk_widget_set_visible (self->text, form == ANY_TEXT);
  gtk_widget_set_visible (self->second_line, form->options != 0);
  for (int o = 0; o < N_OPTIONS; o++)
    gtk_widget_set_visible (gtk_widget_get_parent (self->options[o]), (form->options & 1u << o) != 0);
}

/* The name stays only if it may suit the new command. */
static void
on_verb_chosen (FbCommandEditor *self)
{
  const Form *before = self->shown;
  const FbNames variables = FB_NAMES_TAGS | FB_NAMES_CONTROLS;

  self->shown = get_form (self);
  if (!(before->names & self->shown->names) &&
      !((before->names & variables) && (self->shown->names & variables)))
    fb_editor_set_text (self->name, "");
}

static void
fb_command_editor_class_init (FbCommandEditorClass *klass)
{
  FB_COMPOUND_CLASS (klass)->dup_text = dup_text;
  FB_COMPOUND_CLASS (klass)->set_text = set_text;
  FB_COMPOUND_CLASS (klass)->arrange = arrange;
}

static void
fb_command_editor_init (FbCommandEditor *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}

static void
add_options (FbCommandEditor *self)
{
  self->second_line = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 12, NULL);
  for (int o = 0; o < N_OPTIONS; o++)
    {
      GtkWidget *pair = fb_add_box (self->second_line, GTK_ORIENTATION_HORIZONTAL, 6, NULL);

      fb_add_label (pair, _ (options[o].label), "dim-label");
      self->options[o] =
          fb_compound_add_entry (FB_COMPOUND (self), pair, options[o].key, _ (options[o].label), 5);
      gtk_entry_set_placeholder_text (GTK_ENTRY (self->options[o]), o == SEVERITY ? "%" : "s");
      gtk_widget_set_tooltip_text (pair, _ (options[o].tooltip));
    }
}

static GtkWidget *
command_editor_new (FbSession *session, const Form *first)
{
  FbCommandEditor *self = g_object_new (FB_TYPE_COMMAND_EDITOR, NULL);
  FbCompound *compound = FB_COMPOUND (self);
  GtkWidget *line = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  const char *verbs[G_N_ELEMENTS (forms) + 1] = { NULL }, *kinds[7];

  self->first = self->shown = first;
  for (const Form *form = first; form <= ANY_TEXT; form++)
    verbs[form - first] = _ (form->label);
  fb_list_fail_labels (kinds);

  self->verb = gtk_drop_down_new_from_strings (verbs);
  g_signal_connect_swapped (self->verb, "notify::selected", G_CALLBACK (on_verb_chosen), self);
  fb_compound_add (compound, line, self->verb, "verb", _ ("Command"));
  self->name = fb_compound_add (compound, NULL, fb_add_name_entry (line, session, first->names), "tag",
                                _ ("What it acts on"));
  self->kind =
      fb_compound_add (compound, line, gtk_drop_down_new_from_strings (kinds), "failure", _ ("How it fails"));
  self->value = fb_compound_add_entry (compound, line, "value", _ ("Value"), 7);
  self->unit = fb_add_label (line, NULL, "dim-label");
  self->text = fb_compound_add_entry (compound, line, "text", _ ("Command text"), 10);
  gtk_widget_set_hexpand (self->text, TRUE);
  add_options (self);
  arrange (compound);
  return GTK_WIDGET (self);
}

GtkWidget *
fb_command_editor_new (FbSession *session)
{
  return command_editor_new (session, forms);
}

GtkWidget *
fb_operation_editor_new (FbSession *session)
{
  return command_editor_new (session, &forms[FIRST_OPERATION]);
}
