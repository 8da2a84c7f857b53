#include "engine/sdk/fb-distributions.h"

#include "engine/sdk/fb-sampling.h"

#include <glib/gi18n-lib.h>

/* NULL unless @self is loaded. Saved memory may have come from a file, so all of it is checked. */
static const FbFamily *
get_family (const FbDistribution *self)
{
  const FbFamily *family;

  if (self == NULL || !(self->family >= 1 && self->family <= FB_N_FAMILIES) ||
      !(self->n_arguments >= 1 && self->n_arguments <= FB_MAX_DIST_ARGUMENTS))
    return NULL;
  family = &fb_families[(int) self->family - 1];
  return fb_family_accepts (family, self->arguments, (int) self->n_arguments) ? family : NULL;
}

/* Returns the family's place, or -1 with the error reported for @procedure. */
static int
check (FbProcessTurn *turn, const char *procedure, const char *name, const double *arguments, int n)
{
  int place = fb_family_find (name);

  turn->error = FB_OK;
  if (place >= 0 && fb_family_accepts (&fb_families[place], arguments, n))
    return place;
  fb_sim_error_report (turn, place < 0 ? FB_NO_SUCH_NAME : FB_BAD_ARGUMENT, procedure, name);
  return -1;
}

static double
draw (FbProcessTurn *turn, const FbFamily *family, const double *arguments, int n)
{
  FbDraws draws = { .key = fb_sim_stream_draw (turn) };

  return fb_family_draw (family, &draws, arguments, n);
}

bool
fb_dist_distribution_load (FbProcessTurn *turn, FbDistribution *distribution, const char *name,
                           const double *arguments, int n_arguments)
{
  FbDistribution loaded = { .n_arguments = n_arguments };

  if (distribution == NULL || n_arguments > FB_MAX_DIST_ARGUMENTS)
    return fb_sim_error_report (turn, FB_BAD_ARGUMENT, __func__, name);
  loaded.family = check (turn, __func__, name, arguments, n_arguments) + 1;
  if (loaded.family == 0)
    return false;

  memcpy (loaded.arguments, arguments, (size_t) n_arguments * sizeof (double));
  *distribution = loaded;
  return true;
}

double
fb_dist_distribution_draw (FbProcessTurn *turn, const FbDistribution *distribution)
{
  const FbFamily *family = get_family (distribution);

  if (family != NULL)
    return draw (turn, family, distribution->arguments, (int) distribution->n_arguments);
  fb_sim_error_report (turn, FB_STALE_HANDLE, __func__, NULL);
  return 0;
}

bool
fb_dist_distribution_unload (FbProcessTurn *turn, FbDistribution *distribution)
{
  if (get_family (distribution) == NULL)
    return fb_sim_error_report (turn, FB_STALE_HANDLE, __func__, NULL);

  *distribution = (FbDistribution){ 0 };
  turn->error = FB_OK;
  return true;
}

double
fb_dist_named_draw (FbProcessTurn *turn, const char *name, const double *arguments, int n_arguments)
{
  int place = check (turn, __func__, name, arguments, n_arguments);

  return place >= 0 ? draw (turn, &fb_families[place], arguments, n_arguments) : 0;
}

double
fb_dist_uniform_draw (FbProcessTurn *turn)
{
  FbDraws draws = { .key = fb_sim_stream_draw (turn) };

  return fb_draws_next (&draws);
}

double
fb_dist_indexed_draw (const FbDistribution *distribution, uint64_t stream, int64_t index)
{
  const FbFamily *family = get_family (distribution);
  FbDraws whole = { stream, (uint64_t) index }, draws = { .key = fb_draws_next_bits (&whole) };

  return family ? fb_family_draw (family, &draws, distribution->arguments, (int) distribution->n_arguments)
                : NAN;
}

static bool
refuse_name (FbSetup *setup, const char *name, const char *word)
{
  const char *names[FB_N_FAMILIES + 1] = { NULL };
  g_autofree char *list = NULL;

  for (int i = 0; i < FB_N_FAMILIES; i++)
    names[i] = fb_families[i].name;
  list = g_strjoinv (", ", (GStrv) names);
  return fb_setup_refuse (setup, N_ ("“%s” in “%s” is not a distribution. Choose one of: %s."), word, name,
                          list);
}

static bool
append (FbDistribution *self, const char *word)
{
  double *value = &self->arguments[(int) self->n_arguments++];

  return (fb_parse_number (word, value) || fb_parse_duration (word, value)) && isfinite (*value);
}

static bool
append_pair (FbDistribution *self, const char *word)
{
  g_auto (GStrv) halves = g_strsplit (word, ":", 2);

  return halves[1] != NULL && append (self, halves[0]) && append (self, halves[1]);
}

bool
fb_dist_option_load (FbSetup *setup, int option, const char *name, FbDistribution *distribution)
{
  FB_AUTO_WORDS FbWords words = fb_words_split (fb_setup_option (setup, option));
  const char *first = words.n > 0 ? words.at[0] : "";
  FbDistribution loaded = { .family = fb_family_find (first) + 1 };
  const FbFamily *family;

  fb_setup_point_at_word (setup, option, 0);
  if (loaded.family == 0)
    return refuse_name (setup, name, first);
  family = &fb_families[(int) loaded.family - 1];

  for (size_t i = 1; i < words.n && (family->n_arguments == 0 || i <= (size_t) family->n_arguments + 1); i++)
    {
      fb_setup_point_at_word (setup, option, i);
      if (loaded.n_arguments == FB_MAX_DIST_ARGUMENTS)
        return fb_setup_refuse (setup, N_ ("“%s” has more than %d pairs. Merge some."), name,
                                FB_MAX_DIST_ARGUMENTS / 2);
      if (family->n_arguments == 0 && !append_pair (&loaded, words.at[i]))
        return fb_setup_refuse (setup, N_ ("“%s” in “%s” is not a pair of finite numbers, such as 5:0.2."),
                                words.at[i], name);
      if (family->n_arguments > 0 && !append (&loaded, words.at[i]))
        return fb_setup_refuse (setup, N_ ("“%s” in “%s” is not a finite number or a duration."), words.at[i],
                                name);
    }

  fb_setup_point_at_option (setup, option);
  if (get_family (&loaded) == NULL)
    return fb_setup_refuse (setup, N_ ("In “%s”, “%s” must be followed by %s."), name, family->name,
                            _ (family->usage));
  *distribution = loaded;
  return true;
}
