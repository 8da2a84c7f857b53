#include "engine/sdk/flyball-sdk.h"

#define LEAST_P 1e-6
#define MOST_P 100.0

const char *const fb_fluid_names[] = { "water", "air", "gas", "oil", NULL };

/* A fluid of constant specific heat, whose enthalpy is 0 at 0 °C in the open air. */
typedef struct
{
  double cp;
  double r;   /* kJ/(kg K), of an ideal gas */
  double rho; /* of a liquid */
  double least_t, most_t;
} Simple;

static const Simple simple_fluids[] = {
  [FB_AIR] = { .cp = 1.005, .r = 0.28705, .least_t = -250, .most_t = 2500 },
  [FB_GAS] = { .cp = 2.15, .r = 0.478, .least_t = -250, .most_t = 2500 },
  [FB_OIL] = { .cp = 1.9, .rho = 860, .least_t = -50, .most_t = 400 },
};

/* The part of the enthalpy that is due to the pressure. */
static double
flow_work (const Simple *fluid, double p)
{
  return fluid->r > 0 ? 0 : 1000 * (fb_clamp (p, LEAST_P, MOST_P) - FB_ATMOSPHERE) / fluid->rho;
}

static bool
simple_at_pt (const Simple *fluid, double p, double t, FbStream *stream)
{
  stream->p = fb_clamp (p, LEAST_P, MOST_P);
  stream->t = fb_clamp (t, fluid->least_t, fluid->most_t);
  stream->h = fluid->cp * stream->t + flow_work (fluid, p);
  stream->rho = fluid->r > 0 ? 1000 * stream->p / (fluid->r * (stream->t + FB_KELVIN)) : fluid->rho;
  stream->cp = fluid->cp;
  stream->x = fluid->r > 0;
  return stream->p == p && stream->t == t;
}

static FbStream
from_steam (const FbSteam *steam)
{
  return (FbStream){ steam->p, steam->t, steam->h, steam->rho, steam->cp, steam->x };
}

bool
fb_fluid_at_ph (FbFluid fluid, double p, double h, FbStream *stream)
{
  const Simple *simple = &simple_fluids[fluid];
  FbSteam steam;
  bool is_in_range;

  if (fluid == FB_WATER)
    {
      is_in_range = fb_steam_at_ph (p, h, &steam);
      *stream = from_steam (&steam);
    }
  else
    is_in_range = simple_at_pt (simple, p, (h - flow_work (simple, p)) / simple->cp, stream);
  stream->p = p;
  stream->h = h;
  return is_in_range;
}

bool
fb_fluid_at_pt (FbFluid fluid, double p, double t, FbStream *stream)
{
  FbSteam steam;
  bool is_in_range;

  if (fluid == FB_WATER)
    {
      is_in_range = fb_steam_at_pt (p, t, &steam);
      *stream = from_steam (&steam);
    }
  else
    is_in_range = simple_at_pt (&simple_fluids[fluid], p, t, stream);
  stream->p = p;
  stream->t = t;
  return is_in_range;
}

bool
fb_fluid_at_rho_t (FbFluid fluid, double rho, double t, FbStream *stream)
{
  const Simple *simple = &simple_fluids[fluid];
  FbSteam steam;
  bool is_in_range;

  if (fluid != FB_WATER)
    return simple_at_pt (simple,
                         rho * simple->r * (fb_clamp (t, simple->least_t, simple->most_t) + FB_KELVIN) / 1000,
                         t, stream);

  is_in_range = fb_steam_at_rho_t (rho, t, &steam);
  *stream = from_steam (&steam);
  return is_in_range;
}

double
fb_fluid_confine_t (FbFluid fluid, double t)
{
  const Simple *simple = &simple_fluids[fluid];

  return fluid == FB_WATER ? fb_clamp (t, 0, FB_STEAM_MOST_T) : fb_clamp (t, simple->least_t, simple->most_t);
}

double
fb_fluid_vapour_pressure (FbFluid fluid, double t)
{
  double p = 0;

  if (fluid == FB_WATER)
    fb_steam_saturation_p (t, &p);
  return p;
}

double
fb_fluid_isentropic_h (FbFluid fluid, const FbStream *stream, double p)
{
  const Simple *simple = &simple_fluids[fluid];
  FbSteam before, after;

  if (fluid == FB_WATER)
    {
      fb_steam_at_ph (stream->p, stream->h, &before);
      fb_steam_at_ps (p, before.s, &after);
      return stream->h + after.h - before.h;
    }
  if (simple->r > 0)
    {
      double ratio = fb_clamp (p, LEAST_P, MOST_P) / fb_clamp (stream->p, LEAST_P, MOST_P);

      return stream->h + simple->cp * (stream->t + FB_KELVIN) * (pow (ratio, simple->r / simple->cp) - 1);
    }
  return stream->h + flow_work (simple, p) - flow_work (simple, stream->p);
}
