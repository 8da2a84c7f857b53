#include "ui/lessons/fb-training-forms.h"

#include "engine/runtime/fb-action.h"
#include "ui/inspector/fb-forms.h"
#include "ui/lessons/fb-compounds.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

/* Completes @spec with the control and the value that suit its key. */
static void
declare (FbForm *form, const FbItem *item, FbFieldSpec spec)
{
  const FbTrainingKey *key = fb_training_key_find (item->kind, spec.key);
  g_autofree char *number = NULL;

  spec.value = fb_training_get_text (item, spec.key);
  spec.command = fb_command_edit;
  switch (key->type)
    {
    case FB_KEY_NUMBER:
    case FB_KEY_PERCENT:
    case FB_KEY_DURATION:
      if (spec.value)
        spec.value = number = key->type == FB_KEY_DURATION
                                  ? fb_dup_duration (fb_training_get_us (item, spec.key))
                                  : fb_format_entry (fb_training_get_number (item, spec.key));
      spec.command = fb_command_number;
      spec.is_short = TRUE;
      break;
    case FB_KEY_SWITCH:
      spec.kind = FB_EDITOR_SWITCH;
      spec.value = spec.value ? "true" : "false";
      break;
    case FB_KEY_CHOICE:
      spec.kind = FB_EDITOR_CHOICE;
      spec.choices = key->choices;
      break;
    case FB_KEY_TAG:
    case FB_KEY_ALARM:
      spec.value = fb_get_mention (spec.value);
      spec.make_compound = key->type == FB_KEY_TAG ? fb_tag_editor_new : fb_alarm_editor_new;
      break;
    case FB_KEY_CONDITION:
      spec.make_compound = fb_condition_editor_new;
      break;
    case FB_KEY_COMMAND:
      spec.make_compound = item->kind == FB_ITEM_ANSWER ? fb_operation_editor_new : fb_command_editor_new;
      break;
    case FB_KEY_TEXT:
    default:
      break;
    }
  fb_form_field (form, &spec);
}

/* @remark stands beside the control, and may be NULL. */
static void
declare_key (FbForm *form, const FbItem *item, const char *key, const char *label, const char *remark)
{
  declare (form, item, (FbFieldSpec){ .key = key, .label = label, .suffix = remark });
}

static void
declare_title (FbForm *form, const FbItem *item, const char *label, const char *placeholder)
{
  fb_form_field (form, &(FbFieldSpec){ .key = "desc",
                                       .label = label,
                                       .value = item->desc,
                                       .placeholder = placeholder,
                                       .command = fb_command_edit });
}

static void
declare_deadline (FbForm *form, const FbItem *item, const char *key, const char *label)
{
  declare (form, item, (FbFieldSpec){ .key = key, .label = label, .placeholder = _ ("The end") });
}

static FbVariableInfo
describe_tag (const FbModel *model, const FbItem *item)
{
  FbVariableInfo info = { 0 };

  fb_model_describe (model, fb_model_resolve_mention (model, fb_item_get_property (item, "tag")), &info);
  return info;
}

/* ---- Malfunctions ---- */

static void
declare_malfunction (FbForm *form, const FbModel *model, const FbItem *item)
{
  declare_title (form, item, _ ("Description"), _ ("What goes wrong, as the instructor reads it"));
  fb_declare_name (form, item, _ ("Name"));
  fb_declare_text (form, "system", _ ("Subsystem"), item->system);
  declare_key (form, item, "severity", _ ("Severity"), _ ("%, unless the instructor gives another"));
  declare_key (form, item, "ramp", _ ("Ramp"), _ ("to grow to that severity"));
}

static void
declare_effect (FbForm *form, const FbModel *model, const FbItem *item)
{
  FbFailKind kind = (FbFailKind) fb_training_get_kind (item);
  FbVariableInfo info = describe_tag (model, item);
  g_autofree char *unit = g_strconcat (kind != FB_FAIL_GAIN && info.unit ? info.unit : "",
                                       kind == FB_FAIL_DRIFT ? "/s" : "", NULL);
  g_autofree char *remark = g_strchug (g_strdup_printf (_ ("%s at a severity of 100 %%"), unit));
  const char *labels[7];

  fb_list_fail_labels (labels);
  declare_key (form, item, "tag", _ ("Tag"), NULL);
  declare (form, item, (FbFieldSpec){ .key = "kind", .label = _ ("What it does"), .labels = labels });
  if (kind != FB_FAIL_STUCK)
    declare_key (form, item, "value", _ ("Value"), info.type == FB_BOOL ? _ ("1 or 0") : remark);
  declare_key (form, item, "delay", _ ("Delay"), _ ("after the malfunction begins"));
}

/* ---- Lessons ---- */

static void
declare_initial (FbForm *form, const FbItem *lesson)
{
  const GPtrArray *snapshots = fb_session_get_snapshots (fb_form_get_session (form));
  const char *initial = fb_item_get_property (lesson, "initial");
  g_autofree const char **names = g_new0 (const char *, snapshots->len + 3), **labels = NULL;
  guint n = 0;

  names[n++] = "";
  for (guint i = 0; i < snapshots->len; i++)
    names[n++] = ((const FbSnapshot *) snapshots->pdata[i])->name;
  if (initial && !g_strv_contains (names, initial))
    names[n++] = initial;
  labels = g_memdup2 (names, (n + 1) * sizeof *names);
  labels[0] = _ ("As after Reset");
  declare (form, lesson,
           (FbFieldSpec){ .kind = FB_EDITOR_CHOICE,
                          .key = "initial",
                          .label = _ ("Initial condition"),
                          .choices = names,
                          .labels = labels });
}

static void
declare_lesson (FbForm *form, const FbModel *model, const FbItem *item)
{
  declare_title (form, item, _ ("Title"), _ ("As the trainee reads it"));
  fb_declare_name (form, item, _ ("Name"));
  declare_initial (form, item);
  declare_key (form, item, "limit", _ ("Time limit"), NULL);
  declare_key (form, item, "pass", _ ("Pass mark"),
               /* xgettext:no-c-format */ _ ("% of the objectives’ weights"));
  declare (form, item,
           (FbFieldSpec){ .kind = FB_EDITOR_LINES,
                          .key = "briefing",
                          .label = _ ("Briefing"),
                          .help = _ ("The situation and the task, which the trainee reads first") });
}

static void
declare_event (FbForm *form, const FbModel *model, const FbItem *item)
{
  const char *command = fb_item_get_property (item, "do");
  gboolean waits = fb_item_get_property (item, "when") != NULL;

  declare_key (form, item, "do", _ ("Do"), NULL);
  declare_key (form, item, "at", _ ("Time"),
               waits ? _ ("from the start, at the earliest") : _ ("from the start"));
  declare_key (form, item, "when", _ ("Wait until"), NULL);
  if (item->kind != FB_ITEM_ANSWER)
    return;
  if (waits || fb_item_get_property (item, "delay"))
    declare_key (form, item, "delay", _ ("Delay"), _ ("that the operator takes to react"));
  if (command && g_ascii_strncasecmp (command, "press ", strlen ("press ")) == 0)
    declare_key (form, item, "for", _ ("Hold for"), NULL);
}

static void
declare_ending (FbForm *form, const FbModel *model, const FbItem *item)
{
  declare_key (form, item, "when", _ ("End when"), NULL);
  declare_key (form, item, "at", _ ("Not before"), _ ("from the start"));
  declare_key (form, item, "fails", _ ("Fails the lesson"), NULL);
  declare_title (form, item, _ ("Reason"), _ ("As the trainee reads it at the end"));
}

/* There is always one more to fill in. */
static void
declare_steps (FbForm *form, const FbItem *item)
{
  int last = 0;

  for (int i = 1; i <= FB_MAX_STEPS; i++)
    {
      g_autofree char *key = g_strdup_printf ("step%d", i);

      last = fb_item_get_property (item, key) ? i : last;
    }
  for (int i = 1; i <= MIN (last + 1, FB_MAX_STEPS); i++)
    {
      g_autofree char *key = g_strdup_printf ("step%d", i), *label = g_strdup_printf (_ ("Step %d"), i);
      g_autofree char *words = g_strdup_printf ("label%d", i);

      declare_key (form, item, key, label, NULL);
      if (i <= last)
        declare (form, item,
                 (FbFieldSpec){ .key = words, .label = _ ("In words"), .placeholder = _ ("For the report") });
    }
  declare_deadline (form, item, "by", _ ("Deadline"));
}

static void
declare_aim (FbForm *form, const FbModel *model, const FbItem *item)
{
  const char *unit = describe_tag (model, item).unit;

  switch ((FbObjectiveKind) fb_training_get_kind (item))
    {
    case FB_OBJECTIVE_KEEP:
      declare_key (form, item, "tag", _ ("Tag"), NULL);
      declare (
          form, item,
          (FbFieldSpec){ .key = "low", .label = _ ("At least"), .placeholder = _ ("Any"), .suffix = unit });
      declare (
          form, item,
          (FbFieldSpec){ .key = "high", .label = _ ("At most"), .placeholder = _ ("Any"), .suffix = unit });
      declare_key (form, item, "grace", _ ("Grace"), _ ("outside the band, in all"));
      declare_deadline (form, item, "until", _ ("Watch until"));
      break;
    case FB_OBJECTIVE_REACH:
      declare_key (form, item, "when", _ ("Reach"), NULL);
      declare_key (form, item, "hold", _ ("Hold for"), _ ("without a break"));
      declare_deadline (form, item, "by", _ ("Deadline"));
      break;
    case FB_OBJECTIVE_RESPOND:
      declare_key (form, item, "alarm", _ ("Alarm"), NULL);
      declare_key (form, item, "within", _ ("Within"), _ ("of its coming"));
      declare (form, item,
               (FbFieldSpec){ .key = "when",
                              .label = _ ("Response"),
                              .help = _ ("With none, it is enough to acknowledge the alarm") });
      break;
    case FB_OBJECTIVE_STEPS:
      declare_steps (form, item);
      break;
    case FB_OBJECTIVE_NEVER:
    default:
      declare_key (form, item, "when", C_ ("objective", "Never"), NULL);
      declare_deadline (form, item, "until", _ ("Watch until"));
      break;
    }
}

static void
declare_objective (FbForm *form, const FbModel *model, const FbItem *item)
{
  const char *labels[FB_OBJECTIVE_NEVER + 2] = { NULL };

  for (FbObjectiveKind kind = 0; kind <= FB_OBJECTIVE_NEVER; kind++)
    labels[kind] = fb_objective_kind_get_label (kind);
  declare_title (form, item, _ ("Title"), _ ("As the trainee reads it"));
  declare (form, item, (FbFieldSpec){ .key = "kind", .label = _ ("Kind"), .labels = labels });
  declare_aim (form, model, item);
  declare_key (form, item, "from", _ ("Watch from"), NULL);
  declare_key (form, item, "weight", _ ("Weight"), NULL);
  declare_key (form, item, "critical", _ ("Critical"), _ ("If this fails, so does the lesson"));
  declare (form, item,
           (FbFieldSpec){
               .key = "hint", .label = _ ("Hint"), .placeholder = _ ("For a trainee who works alone") });
}

void
fb_declare_training (FbForm *form, const FbModel *model, const FbItem *item)
{
  static const FbFormFunc functions[FB_N_ITEM_KINDS] = {
    [FB_ITEM_MALFUNCTION] = declare_malfunction,
    [FB_ITEM_EFFECT] = declare_effect,
    [FB_ITEM_LESSON] = declare_lesson,
    [FB_ITEM_EVENT] = declare_event,
    [FB_ITEM_ENDING] = declare_ending,
    [FB_ITEM_OBJECTIVE] = declare_objective,
    [FB_ITEM_ANSWER] = declare_event,
  };

  functions[item->kind](form, model, item);
}
