#include "engine/algorithms/fb-contents.h"

#define LEAST_RHO 1e-9
#define MOST_ROUNDS 80

static double
get_internal_energy (const FbStream *stream)
{
  return stream->h - 1000 * stream->p / stream->rho;
}

/* Of the fluid and the metal together. */
static double
get_energy (const FbShell *shell, double mass, const FbStream *stream)
{
  return mass * get_internal_energy (stream) + shell->metal * stream->t;
}

void
fb_contents_fill (FbContents *self, const FbShell *shell, double rho, double t)
{
  fb_fluid_at_rho_t (shell->fluid, rho, t, &self->stream);
  self->mass = shell->volume * self->stream.rho;
  self->energy = self->mass * get_internal_energy (&self->stream);
}

/* At one density the energy rises with the temperature, through every phase. So the secant method is safe
 * within a bracket. */
bool
fb_contents_add (FbContents *self, const FbShell *shell, double mass, double energy)
{
  double wanted = self->energy + shell->metal * self->stream.t + energy;
  double low = -FB_KELVIN, high = 3000, t = self->stream.t;
  double slope, last_t = NAN, last_excess = NAN;
  bool is_in_range = true;

  self->mass = fmax (self->mass + mass, LEAST_RHO * shell->volume);
  slope = shell->metal + self->mass * fmin (self->stream.cp, 10);
  for (int round = 0; round < MOST_ROUNDS; round++)
    {
      double excess, secant, next;

      is_in_range = fb_fluid_at_rho_t (shell->fluid, self->mass / shell->volume, t, &self->stream);
      excess = get_energy (shell, self->mass, &self->stream) - wanted;
      if (fabs (self->stream.t - t) > 1e-9 && (excess > 0) == (t < self->stream.t))
        break;

      secant = (excess - last_excess) / (t - last_t);
      if (secant > 0 && isfinite (secant))
        slope = secant;
      *(excess > 0 ? &high : &low) = t;
      next = t - excess / slope;
      if (fabs (next - t) < 1e-10 || high - low < 1e-10)
        break;
      last_t = t;
      last_excess = excess;
      t = next > low && next < high && round % 8 != 7 ? next : (low + high) / 2;
    }

  self->energy = wanted - shell->metal * self->stream.t;
  return is_in_range;
}

double
fb_contents_get_capacity (const FbContents *self, const FbShell *shell, double h)
{
  const FbStream *now = &self->stream;
  double lost = 1e-7 * self->mass, energy = get_energy (shell, self->mass, now);
  double cooling, fall;
  FbStream thinner, colder;

  fb_fluid_at_rho_t (shell->fluid, (self->mass - lost) / shell->volume, now->t, &thinner);
  fb_fluid_at_rho_t (shell->fluid, self->mass / shell->volume, now->t - 1e-4, &colder);

  /* In steps like that to `colder`. */
  cooling = (get_energy (shell, self->mass - lost, &thinner) - (energy - lost * h)) /
            (energy - get_energy (shell, self->mass, &colder));
  fall = now->p - thinner.p + (isfinite (cooling) ? cooling * (now->p - colder.p) : 0);

  /* No more may leave than there is, before the pressure is 0. */
  return lost / fmax (fall, 1e-7 * now->p);
}
