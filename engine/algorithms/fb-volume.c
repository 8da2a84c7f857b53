#include "engine/algorithms/fb-contents.h"

enum
{
  HEAT,
  VOLUME,
  METAL,
  INITIAL_P,
  INITIAL_T,
  P,
  T,
  H,
  MASS,
  INLET,
  OUTLET
};

static const FbPort volume_ports[] = {
  [HEAT] = { FB_INPUT, "heat", N_ ("Heat that it takes in"), .unit = "kW", .optional = true },
  [VOLUME] = { FB_COEFFICIENT, "volume", N_ ("Space inside"), .unit = "m³", .preset = 10, FB_POSITIVE },
  [METAL] = { FB_COEFFICIENT, "metal", N_ ("Heat capacity of the wall"), .unit = "kJ/K", FB_AT_LEAST (0) },
  [INITIAL_P] = { FB_COEFFICIENT, "initial_p", N_ ("Pressure at the start"), .unit = "MPa",
                  .preset = FB_ATMOSPHERE, FB_BETWEEN (1e-5, 99), .at_start = true },
  [INITIAL_T] = { FB_COEFFICIENT, "initial_t", N_ ("Temperature at the start"), .unit = "°C", .preset = 120,
                  FB_BETWEEN (-250, 2500), .at_start = true },
  [P] = { FB_OUTPUT, "p", N_ ("Pressure"), .unit = "MPa" },
  [T] = { FB_OUTPUT, "t", N_ ("Temperature"), .unit = "°C" },
  [H] = { FB_OUTPUT, "h", N_ ("Enthalpy"), .unit = "kJ/kg" },
  [MASS] = { FB_OUTPUT, "mass", N_ ("Fluid that it holds"), .unit = "kg" },
  [INLET] = { FB_OUTPUT, "inlet", N_ ("Nozzle on the left"), FB_FLUID, .unit = "MPa", .side = FB_SIDE_LEFT },
  [OUTLET] = { FB_OUTPUT, "outlet", N_ ("Nozzle on the right"), FB_FLUID, .unit = "MPa" },
};

/* In the order of FbFluid. Oil cannot be compressed. */
static const char *const fluids[] = { "water", "air", "gas", NULL };

typedef struct
{
  FbContents contents;
  double heat;  /* of the last step */
  double owed;  /* the part of that which has not gone in yet */
  double fluid; /* that the contents are of */
} Volume;

static bool
volume_configure (FbSetup *setup)
{
  return fb_setup_keep_choice (setup, 0, "fluid", fluids);
}

static FbShell
get_shell (FbCall call, FbFluid fluid)
{
  return (FbShell){ fluid, fb_get (call, VOLUME), fb_get (call, METAL) };
}

static FbContents
fill (const FbShell *shell, double p, double t)
{
  FbContents contents;
  FbStream stream;

  fb_fluid_at_pt (shell->fluid, p, t, &stream);
  fb_contents_fill (&contents, shell, stream.rho, t);
  return contents;
}

/* Another module on the same pipes may name the fluid, which then takes the place of the one that was here.
 */
static FbContents
get_contents (FbCall call, const Volume *self, FbShell *shell)
{
  FbFluid fluid = fb_vessel (call)->fluid;

  *shell = get_shell (call, fluid == FB_OIL ? (FbFluid) fb_choice (call) : fluid);
  return shell->fluid == self->fluid ? self->contents
                                     : fill (shell, self->contents.stream.p, self->contents.stream.t);
}

FB_INLINE void
volume_start (FbCall call, Volume *self)
{
  FbShell shell = get_shell (call, (FbFluid) fb_choice (call));

  *self = (Volume){ fill (&shell, fb_get (call, INITIAL_P), fb_get (call, INITIAL_T)), .fluid = shell.fluid };
}

/* The network foresees the step, so that a small volume with a large flow is stable. The books are kept in
 * `update`, from what really passed. */
FB_INLINE void
volume_law (FbCall call, const Volume *self)
{
  FbVessel *vessel = fb_vessel (call);
  FbShell shell;
  FbContents contents = get_contents (call, self, &shell);

  vessel->p = contents.stream.p;
  vessel->capacity = fb_contents_get_capacity (&contents, &shell, contents.stream.h);
  vessel->mass = contents.mass + shell.metal / contents.stream.cp;
  vessel->h = contents.stream.h + (self->heat + self->owed) * fb_step_s (call) / vessel->mass;
}

FB_INLINE void
volume_heat (FbCall call, const Volume *self)
{
}

FB_INLINE void
volume_output (FbCall call, const Volume *self)
{
  FbShell shell;
  FbContents contents = get_contents (call, self, &shell);

  if (fb_vessel (call)->fluid == FB_OIL)
    fb_fault (call);
  fb_put (call, P, fb_vessel (call)->p);
  fb_put (call, T, contents.stream.t);
  fb_put (call, H, contents.stream.h);
  fb_put (call, MASS, contents.mass);
  fb_put_nozzle (call, INLET, 0);
  fb_put_nozzle (call, OUTLET, 1);
}

/* Water hammer: a vessel that fills with water within a step overshoots to an absurd pressure. To hold the
 * state would repeat that step for ever, so it takes the state that the network foresaw. */
static bool
follow_network (FbCall call, const FbShell *shell, FbContents *contents)
{
  const FbVessel *vessel = fb_vessel (call);
  double moved = fb_step_s (call) * (fabs (vessel->nozzles[0].inflow) + fabs (vessel->nozzles[1].inflow));
  FbStream stream;

  if (moved < 0.01 * contents->mass || !fb_fluid_at_ph (shell->fluid, vessel->p, vessel->h, &stream))
    return false;
  fb_contents_fill (contents, shell, stream.rho, stream.t);
  return true;
}

/* The network did not foresee a change of the heat. The share of it that the flow should have carried off
 * waits for the next step, or it would overheat a small volume. */
FB_INLINE void
volume_update (FbCall call, Volume *self)
{
  const FbVessel *vessel = fb_vessel (call);
  const FbNozzle *nozzles = vessel->nozzles;
  double step_s = fb_step_s (call), heat = fb_get (call, HEAT);
  double passed = step_s * (fmax (-nozzles[0].inflow, 0) + fmax (-nozzles[1].inflow, 0));
  double owed = (heat - self->heat) * passed / (passed + vessel->mass);
  double power = nozzles[0].power + nozzles[1].power + heat + self->owed - owed;
  FbShell shell;
  FbContents contents = get_contents (call, self, &shell);

  if (!fb_contents_add (&contents, &shell, step_s * (nozzles[0].inflow + nozzles[1].inflow),
                        step_s * power) &&
      !follow_network (call, &shell, &contents))
    fb_fault (call);
  *self = (Volume){ contents, heat, owed, shell.fluid };
}

FB_DEFINE_EQUIPMENT (
    volume, Volume, .name = "Volume", .group = N_ ("Plant"), .summary = N_ ("Vessel of gas or steam"),
    .help = N_ (
        "A rigid, well-mixed vessel, such as a header or an air receiver. It warms as it fills and cools "
        "as it empties. Steam may condense in it. The wall is at the temperature of the fluid."),
    .equation = "d(mass)/dt = Σ q\nd(mass·u + metal·t)/dt = Σ q·h + heat", .is_state = true,
    .configure = volume_configure,
    .options = { { "fluid", N_ ("What it holds; steam is water"), "water", .choices = fluids } },
    .glyph = "M 22 26 L 78 26 C 92 26 100 36 100 50 C 100 64 92 74 78 74 L 22 74 C 8 74 0 64 0 50 C 0 36 8 "
             "26 22 26 Z");
