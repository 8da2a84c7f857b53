/* Compiling is most of the cost of loading a formula, and each is compiled three times: to find its ports,
 * to check it, and to run it. So an evaluator that is freed is kept for the next of the same spelling. */
#include "engine/sdk/fb-evaluator.h"

#include "engine/sdk/fb-steam-functions.h"

#include <math.h>
#include <muParserDLL.h>
#include <string.h>

#define MOST_SPARES 256

struct FbEvaluator
{
  muParserHandle_t parser;
  char *spelling;
  bool uses_steam;
  double cells[];
};

G_LOCK_DEFINE_STATIC (spares);
static GHashTable *spares; /* by spelling */

static double
logical_not (double value)
{
  return value == 0;
}

static void
destroy (gpointer data)
{
  FbEvaluator *self = data;

  mupRelease (self->parser);
  g_free (self->spelling);
  g_free (self);
}

/* Only those that may be called, since each takes time to define. */
static void
define_steam_functions (FbEvaluator *self)
{
  for (const FbSteamFunction *function = fb_steam_functions; function->name != NULL; function++)
    if (strstr (self->spelling, function->name) != NULL)
      {
        self->uses_steam = true;
        if (function->of_one != NULL)
          mupDefineFun1 (self->parser, function->name, function->of_one, FALSE);
        else
          mupDefineFun2 (self->parser, function->name, function->of_two, FALSE);
      }
}

static FbEvaluator *
take_spare (const char *spelling)
{
  gpointer spare = NULL;

  G_LOCK (spares);
  if (spares != NULL)
    g_hash_table_steal_extended (spares, spelling, NULL, &spare);
  G_UNLOCK (spares);
  return spare;
}

FbEvaluator *
fb_evaluator_new (const char *spelling, guint n_names, guint n_numbers)
{
  FbEvaluator *self = take_spare (spelling);

  if (self != NULL)
    return self;

  self = g_malloc0 (sizeof *self + sizeof (double) * (n_names + n_numbers));
  self->spelling = g_strdup (spelling);
  self->parser = mupCreate (muBASETYPE_FLOAT);
  mupDefineFun1 (self->parser, "ceil", ceil, FALSE);
  mupDefineFun1 (self->parser, "floor", floor, FALSE);
  mupDefineFun1 (self->parser, "not", logical_not, FALSE);
  define_steam_functions (self);
  for (guint i = 0; i < n_names + n_numbers; i++)
    {
      char name[16];

      g_snprintf (name, sizeof name, "%c%u", i < n_names ? 'v' : 'c', i < n_names ? i : i - n_names);
      mupDefineVar (self->parser, name, &self->cells[i]);
    }
  mupSetExpr (self->parser, spelling);

  /* The first evaluation is the one that parses and allocates. */
  mupEval (self->parser);
  if (mupError (self->parser))
    g_clear_pointer (&self, destroy);
  return self;
}

void
fb_evaluator_free (FbEvaluator *self)
{
  G_LOCK (spares);
  if (spares == NULL)
    spares = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, destroy);
  if (g_hash_table_size (spares) == MOST_SPARES)
    g_hash_table_remove_all (spares);
  g_hash_table_replace (spares, self->spelling, self);
  G_UNLOCK (spares);
}

double *
fb_evaluator_get_cells (FbEvaluator *self)
{
  return self->cells;
}

double
fb_evaluator_run (FbEvaluator *self)
{
  double value;

  if (!self->uses_steam)
    return mupEval (self->parser);

  /* A comparison, min or max would hide the NaN of a state that is out of range. */
  fb_steam_functions_take_miss ();
  value = mupEval (self->parser);
  return fb_steam_functions_take_miss () ? NAN : value;
}
