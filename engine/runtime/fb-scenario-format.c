#include "engine/runtime/fb-scenario-format.h"

static GVariant *
encode_ref (FbRef ref)
{
  return g_variant_new ("(us)", ref.id, ref.port != 0 ? g_quark_to_string (ref.port) : "");
}

static FbRef
decode_ref (GVariant *variant)
{
  const char *port;
  FbId id;

  g_variant_get (variant, "(u&s)", &id, &port);
  return (FbRef){ id, *port != '\0' ? g_quark_from_string (port) : 0 };
}

GVariant *
fb_action_encode (const FbAction *self)
{
  GVariantBuilder operands = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(us)"));

  for (guint i = 0; self->operands != NULL && i < self->operands->len; i++)
    g_variant_builder_add_value (&operands, encode_ref (g_array_index (self->operands, FbRef, i)));
  return g_variant_new ("(u@(us)dxmsuxxtxmsa(us)msmsu)", (guint) self->kind, encode_ref (self->variable),
                        self->value, self->for_us, self->label, (guint) self->fail, self->delay_us,
                        self->ramp_us, self->stream, self->at_us, self->condition, &operands, self->command,
                        self->user, self->number);
}

static gboolean
is_time (gint64 time_us)
{
  return time_us >= 0 && time_us <= FB_MAX_TIME_US;
}

gboolean
fb_action_is_sound (const FbAction *self)
{
  return (guint) self->kind <= FB_ACTION_DISARM && (guint) self->fail <= FB_FAIL_NOISE &&
         isfinite (self->value) && is_time (self->for_us) && is_time (self->delay_us) &&
         is_time (self->ramp_us) && is_time (self->at_us) &&
         (self->kind == FB_ACTION_ARM ? self->command != NULL && self->user != NULL
                                      : self->condition == NULL);
}

FbAction *
fb_action_decode (GVariant *variant)
{
  g_autoptr (GVariant) variable = NULL;
  g_autoptr (GVariant) refs = NULL;
  g_autoptr (GArray) operands = g_array_new (FALSE, FALSE, sizeof (FbRef));
  FbAction action = { 0 };
  guint kind, fail;

  g_variant_get (variant, "(u@(us)dxm&suxxtxm&s@a(us)m&sm&su)", &kind, &variable, &action.value,
                 &action.for_us, &action.label, &fail, &action.delay_us, &action.ramp_us, &action.stream,
                 &action.at_us, &action.condition, &refs, &action.command, &action.user, &action.number);
  for (gsize i = 0; i < g_variant_n_children (refs); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (refs, i);
      FbRef operand = decode_ref (child);

      g_array_append_val (operands, operand);
    }
  action.kind = (FbActionKind) kind;
  action.fail = (FbFailKind) fail;
  action.variable = decode_ref (variable);
  action.operands = action.condition != NULL ? operands : NULL;
  return fb_action_is_sound (&action) ? fb_action_new (&action) : NULL;
}

GVariant *
fb_scenario_encode (const FbScenario *self)
{
  GVariantBuilder upsets = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(" FB_ACTION_TYPE "uxbddx)"));

  for (const FbUpset *upset = self->upsets; upset != NULL && upset < self->upsets + self->n_upsets; upset++)
    g_variant_builder_add (&upsets, "(@" FB_ACTION_TYPE "uxbddx)", fb_action_encode (upset->action),
                           upset->number, upset->given_us, upset->is_on, upset->truth, upset->shown,
                           upset->stuck_us);
  return g_variant_new (FB_SCENARIO_TYPE, self->last_number, &upsets);
}

gboolean
fb_scenario_decode (FbScenario *self, GVariant *variant)
{
  g_autoptr (GVariant) upsets = NULL;
  guint last_number;

  g_variant_get (variant, "(u@a(" FB_ACTION_TYPE "uxbddx))", &last_number, &upsets);
  for (gsize i = 0; i < g_variant_n_children (upsets); i++)
    {
      g_autoptr (GVariant) encoded = NULL;
      g_autoptr (FbAction) action = NULL;
      FbUpset upset;

      g_variant_get_child (upsets, i, "(@" FB_ACTION_TYPE "uxbddx)", &encoded, &upset.number, &upset.given_us,
                           &upset.is_on, &upset.truth, &upset.shown, &upset.stuck_us);
      action = upset.action = fb_action_decode (encoded);
      if (action == NULL || action->kind < FB_ACTION_OVERRIDE || action->kind > FB_ACTION_ARM ||
          upset.number <= self->last_number || !is_time (upset.given_us) || !isfinite (upset.shown) ||
          isnan (upset.truth) || i == FB_MAX_UPSETS)
        return FALSE;
      *fb_scenario_add (self, action, upset.number) = upset;
    }
  self->last_number = MAX (self->last_number, last_number);
  return TRUE;
}
