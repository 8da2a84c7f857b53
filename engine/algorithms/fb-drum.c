/* The drum boiler of K. J. Åström and R. D. Bell, "Drum-boiler dynamics", Automatica 36 (2000) 363-378.
 *
 * Its first two equations are the balances of mass and energy, which FbContents keeps. The other two say
 * where the steam is, and so give the level. They are stepped with the changes that the first two brought. */
#include "engine/algorithms/fb-contents.h"

#define LEAST_QUALITY 1e-7
#define MOST_P 21.5     /* nearer to the critical point, the phases are too alike to have a level */
#define FULL_VOID 0.1   /* the risers' void from which the paper's model holds unchanged */
#define SPRAY_ZONE 0.05 /* the share of the drum, at its top, from which water is carried over */
#define DREGS 0.01      /* the share of the whole volume below which steam reaches the water nozzles */

enum
{
  HEAT,
  DRUM_VOLUME,
  RISER_VOLUME,
  DOWNCOMER_VOLUME,
  AREA,
  NORMAL_LEVEL,
  DOWNCOMER_AREA,
  FRICTION,
  METAL,
  RISER_METAL,
  DRUM_METAL,
  METAL_CP,
  BETA,
  RESIDENCE,
  BUBBLES,
  INITIAL_P,
  INITIAL_FLOW,
  INITIAL_LEVEL,
  INITIAL_FEED_T,
  P,
  LEVEL,
  T,
  QUALITY,
  CIRCULATION,
  MASS,
  STEAM,
  FEED,
  WATER
};

#define NOZZLE(port) ((port) -STEAM)

static const FbPort drum_ports[] = {
  [HEAT] = { FB_INPUT, "heat", N_ ("Heat to the risers"), .unit = "MW" },
  [DRUM_VOLUME] = { FB_COEFFICIENT, "drum_volume", N_ ("Space in the drum"), .unit = "m³", .preset = 40,
                    FB_POSITIVE },
  [RISER_VOLUME] = { FB_COEFFICIENT, "riser_volume", N_ ("Space in the risers"), .unit = "m³", .preset = 37,
                     FB_POSITIVE },
  [DOWNCOMER_VOLUME] = { FB_COEFFICIENT, "downcomer_volume", N_ ("Space in the downcomers"), .unit = "m³",
                         .preset = 11, FB_POSITIVE },
  [AREA] = { FB_COEFFICIENT, "area", N_ ("Surface of the water in the drum"), .unit = "m²", .preset = 20,
             FB_POSITIVE },
  [NORMAL_LEVEL] = { FB_COEFFICIENT, "normal_level",
                     N_ ("Height above the drum's bottom at which the level reads 0"), .unit = "m",
                     .preset = 1.258, FB_AT_LEAST (0) },
  [DOWNCOMER_AREA] = { FB_COEFFICIENT, "downcomer_area", N_ ("Cross-section of the downcomers"), .unit = "m²",
                       .preset = 0.355, FB_POSITIVE },
  [FRICTION] = { FB_COEFFICIENT, "friction", N_ ("Loss coefficient of the circulation"), .preset = 25,
                 FB_POSITIVE },
  [METAL] = { FB_COEFFICIENT, "metal", N_ ("Mass of all the metal"), .unit = "kg", .preset = 300e3,
              FB_AT_LEAST (0) },
  [RISER_METAL] = { FB_COEFFICIENT, "riser_metal", N_ ("Part of it that is in the risers"), .unit = "kg",
                    .preset = 160e3, FB_AT_LEAST (0) },
  [DRUM_METAL] = { FB_COEFFICIENT, "drum_metal", N_ ("Part of it that is in the drum, under the water"),
                   .unit = "kg", .preset = 20e3, FB_AT_LEAST (0) },
  [METAL_CP] = { FB_COEFFICIENT, "metal_cp", N_ ("Specific heat of the metal"), .unit = "kJ/(kg K)",
                 .preset = 0.55, FB_AT_LEAST (0) },
  [BETA] = { FB_COEFFICIENT, "beta", N_ ("Empirical factor of the steam flow through the surface"),
             .preset = 0.3, FB_AT_LEAST (0) },
  [RESIDENCE] = { FB_COEFFICIENT, "residence", N_ ("Time that steam stays under the surface"), .unit = "s",
                  .preset = 12, FB_POSITIVE },
  [BUBBLES] = { FB_COEFFICIENT, "bubbles", N_ ("Steam under the surface if none condenses"), .unit = "m³",
                .preset = 8, FB_AT_LEAST (0) },
  [INITIAL_P] = { FB_COEFFICIENT, "initial_p", N_ ("Pressure at the start"), .unit = "MPa", .preset = 8.5,
                  FB_BETWEEN (0.001, MOST_P), .at_start = true },
  [INITIAL_FLOW] = { FB_COEFFICIENT, "initial_flow", N_ ("Flow of feed and of steam at the start"),
                     .unit = "kg/s", .preset = 50, FB_AT_LEAST (0), .at_start = true },
  [INITIAL_LEVEL] = { FB_COEFFICIENT, "initial_level", N_ ("Level at the start"), .unit = "m",
                      .at_start = true },
  [INITIAL_FEED_T] = { FB_COEFFICIENT, "initial_feed_t", N_ ("Temperature of the feed at the start"),
                       .unit = "°C", .preset = 240, FB_BETWEEN (0, 374), .at_start = true },
  [P] = { FB_OUTPUT, "p", N_ ("Pressure"), .unit = "MPa" },
  [LEVEL] = { FB_OUTPUT, "level", N_ ("Level above the normal one"), .unit = "m" },
  [T] = { FB_OUTPUT, "t", N_ ("Temperature: that of saturation, unless it is dry or flooded"), .unit = "°C" },
  [QUALITY] = { FB_OUTPUT, "quality", N_ ("Share of steam at the top of the risers, by mass") },
  [CIRCULATION] = { FB_OUTPUT, "circulation", N_ ("Flow in the downcomers"), .unit = "kg/s" },
  [MASS] = { FB_OUTPUT, "mass", N_ ("Water and steam that it holds"), .unit = "kg" },
  [STEAM] = { FB_OUTPUT, "steam", N_ ("Nozzle for steam and safety valves"), FB_FLUID, .unit = "MPa",
              .side = FB_SIDE_TOP },
  [FEED] = { FB_OUTPUT, "feed", N_ ("Nozzle for feedwater"), FB_FLUID, .unit = "MPa", .side = FB_SIDE_LEFT },
  [WATER] = { FB_OUTPUT, "water", N_ ("Nozzle for blowdown and leaks"), FB_FLUID, .unit = "MPa",
              .side = FB_SIDE_BOTTOM },
};

typedef struct
{
  FbContents contents;
  double quality; /* αr */
  double bubbles; /* Vsd */
} Drum;

/* What follows from the state. Volumes are in m³. */
typedef struct
{
  FbSteam w, s; /* saturated water and steam */
  double hc;
  double voids, voids_by_quality; /* ᾱv, and its derivative */
  double voids_by_densities;      /* dᾱv = this·(ρw·dρs − ρs·dρw) */
  double water, drum_water;       /* Vwt, Vwd */
  double circulation;             /* qdc */
} Picture;

static FbShell
get_shell (FbCall call)
{
  return (FbShell){ FB_WATER,
                    fb_get (call, DRUM_VOLUME) + fb_get (call, RISER_VOLUME) +
                        fb_get (call, DOWNCOMER_VOLUME),
                    fb_get (call, METAL) * fb_get (call, METAL_CP) };
}

static void
picture_phases (double p, Picture *picture)
{
  fb_steam_saturate (fmin (p, MOST_P), &picture->w, &picture->s);
  picture->hc = picture->s.h - picture->w.h;
}

static void
picture_risers (FbCall call, double quality, Picture *picture)
{
  double rw = picture->w.rho, rs = picture->s.rho;
  double z = quality * (rw - rs) / rs, mean = log1p (z) / z;

  picture->voids = rw / (rw - rs) * (1 - mean);
  picture->voids_by_quality = rw / (rs * z) * (mean - 1 / (1 + z));
  picture->voids_by_densities = (1 + rw / (rs * (1 + z)) - (rs + rw) * mean / rs) / ((rw - rs) * (rw - rs));
  picture->circulation = sqrt (2 * rw * fb_get (call, DOWNCOMER_AREA) * (rw - rs) * FB_GRAVITY *
                               picture->voids * fb_get (call, RISER_VOLUME) / fb_get (call, FRICTION));
}

static double
get_tube_water (FbCall call, const Picture *picture)
{
  return fb_get (call, DOWNCOMER_VOLUME) + (1 - picture->voids) * fb_get (call, RISER_VOLUME);
}

static Picture
get_picture (FbCall call, const Drum *self)
{
  double volume = get_shell (call).volume, tube_water;
  Picture picture;

  picture_phases (self->contents.stream.p, &picture);
  picture_risers (call, self->quality, &picture);
  tube_water = get_tube_water (call, &picture);
  picture.water =
      fb_clamp ((self->contents.mass - picture.s.rho * volume) / (picture.w.rho - picture.s.rho), 0, volume);
  picture.drum_water = fb_clamp (picture.water - tube_water, 0, fb_get (call, DRUM_VOLUME));
  picture.circulation *= fmin (picture.water / tube_water, 1);
  return picture;
}

/* The volume below the surface. */
static double
get_filling (FbCall call, const Drum *self, const Picture *picture)
{
  return fmin (picture->drum_water + fmin (self->bubbles, picture->drum_water), fb_get (call, DRUM_VOLUME));
}

/* Where the bubbles tend while the feed condenses @condensing kg/s. They fade as the boiling stops. */
static double
get_settled_bubbles (FbCall call, const Picture *picture, double condensing)
{
  return fb_get (call, BUBBLES) * fmin (picture->voids / FULL_VOID, 1) -
         fb_get (call, RESIDENCE) * condensing / picture->s.rho;
}

FB_INLINE void
drum_start (FbCall call, Drum *self)
{
  double flow = fb_get (call, INITIAL_FLOW), low = LEAST_QUALITY, high = 1;
  double filling =
      fb_clamp ((fb_get (call, INITIAL_LEVEL) + fb_get (call, NORMAL_LEVEL)) * fb_get (call, AREA), 0,
                fb_get (call, DRUM_VOLUME));
  double condensing, water;
  FbShell shell = get_shell (call);
  Picture picture;
  FbSteam feed;

  picture_phases (fb_get (call, INITIAL_P), &picture);
  fb_steam_at_pt (picture.w.p, fb_get (call, INITIAL_FEED_T), &feed);
  condensing = flow * fmax (picture.w.h - feed.h, 0) / picture.hc;
  for (int halving = 0; halving < 56; halving++)
    {
      self->quality = (low + high) / 2;
      picture_risers (call, self->quality, &picture);
      *(self->quality * picture.circulation > flow + condensing ? &high : &low) = self->quality;
    }

  self->bubbles = fb_clamp (get_settled_bubbles (call, &picture, condensing), 0, filling / 2);
  water = get_tube_water (call, &picture) + filling - self->bubbles;
  fb_contents_fill (&self->contents, &shell,
                    picture.s.rho + (picture.w.rho - picture.s.rho) * water / shell.volume, picture.w.t);
}

FB_INLINE void
drum_law (FbCall call, const Drum *self)
{
  const FbStream *stream = &self->contents.stream;
  FbVessel *vessel = fb_vessel (call);
  FbShell shell = get_shell (call);
  Picture picture = get_picture (call, self);
  double room = 1 - get_filling (call, self, &picture) / fb_get (call, DRUM_VOLUME);
  double steam_h = stream->h, water_h = stream->h;

  if (picture.water > 0 && picture.water < shell.volume && stream->p < MOST_P)
    {
      steam_h = picture.w.h + picture.hc * fmin (room / SPRAY_ZONE, 1);
      water_h = picture.s.h - picture.hc * fmin (picture.water / (DREGS * shell.volume), 1);
    }
  vessel->p = stream->p;
  vessel->h = vessel->nozzles[NOZZLE (STEAM)].h = steam_h;
  vessel->nozzles[NOZZLE (FEED)].h = vessel->nozzles[NOZZLE (WATER)].h = water_h;
  vessel->mass = INFINITY;
  vessel->capacity = fb_contents_get_capacity (&self->contents, &shell, fmax (steam_h, stream->h));
}

FB_INLINE void
drum_heat (FbCall call, const Drum *self)
{
}

FB_INLINE void
drum_output (FbCall call, const Drum *self)
{
  Picture picture = get_picture (call, self);

  if (fb_vessel (call)->fluid != FB_WATER)
    fb_fault (call);
  fb_put (call, P, fb_vessel (call)->p);
  fb_put (call, LEVEL,
          get_filling (call, self, &picture) / fb_get (call, AREA) - fb_get (call, NORMAL_LEVEL));
  fb_put (call, T, self->contents.stream.t);
  fb_put (call, QUALITY, self->quality);
  fb_put (call, CIRCULATION, picture.circulation);
  fb_put (call, MASS, self->contents.mass);
  for (int port = STEAM; port <= WATER; port++)
    fb_put_nozzle (call, port, NOZZLE (port));
}

/* The share of an explicit step that a lag really takes, when the step is @steps of its time constant. */
static double
get_lag_share (double steps)
{
  return steps > FB_TINY ? -expm1 (-steps) / steps : 1;
}

/* The paper's third and fourth equations, with the changes of the step in place of derivatives by pressure.
 */
static void
move_steam (FbCall call, Drum *self, const Picture *was, const Picture *now, double condensing)
{
  double step_s = fb_step_s (call), risers = fb_get (call, RISER_VOLUME),
         residence = fb_get (call, RESIDENCE);
  double rw = was->w.rho, rs = was->s.rho, hc = was->hc, ar = self->quality, av = was->voids;
  double d_rw = now->w.rho - rw, d_rs = now->s.rho - rs, d_hw = now->w.h - was->w.h,
         d_hs = now->s.h - was->s.h;
  double d_p = 1000 * (now->w.p - was->w.p), d_metal = fb_get (call, METAL_CP) * (now->w.t - was->w.t);
  double d_av = was->voids_by_densities * (rw * d_rs - rs * d_rw);
  double outlet_rho = rs + (rw - rs) * ar, through = ar * (1 + fb_get (call, BETA)) * risers;

  double e32 = risers * ((rw * d_hw - ar * hc * d_rw) * (1 - av) + ((1 - ar) * hc * d_rs + rs * d_hs) * av +
                         outlet_rho * hc * d_av - d_p) +
               fb_get (call, RISER_METAL) * d_metal;
  double e33 = outlet_rho * hc * risers * was->voids_by_quality;
  double e42 = self->bubbles * d_rs +
               (self->bubbles * (rs * d_hs - d_p) + was->drum_water * (rw * d_hw - d_p) +
                fb_get (call, DRUM_METAL) * d_metal) /
                   hc +
               through * (av * d_rs + (1 - av) * d_rw + (rs - rw) * d_av);
  double e43 = through * (rs - rw) * was->voids_by_quality;

  double carried = step_s * hc * was->circulation;
  double d_ar =
      (step_s * 1000 * fb_get (call, HEAT) - ar * carried - e32) / e33 * get_lag_share (carried / e33);
  double d_bubbles;

  /* A drum that is full of water below boiling has no steam anywhere. */
  self->quality =
      self->contents.stream.t < now->w.t - 1e-3 ? LEAST_QUALITY : fb_clamp (ar + d_ar, LEAST_QUALITY, 1);
  d_bubbles = (get_settled_bubbles (call, was, condensing) - self->bubbles) * step_s / residence -
              (e42 + e43 * (self->quality - ar)) / rs;
  self->bubbles =
      fb_clamp (self->bubbles + d_bubbles * get_lag_share (step_s / residence), 0, was->drum_water);
}

FB_INLINE void
drum_update (FbCall call, Drum *self)
{
  const FbNozzle *nozzles = fb_vessel (call)->nozzles, *feed = &nozzles[NOZZLE (FEED)];
  double inflow = 0, power = 1000 * fb_get (call, HEAT);
  FbShell shell = get_shell (call);
  Picture was = get_picture (call, self), now;

  for (int port = STEAM; port <= WATER; port++)
    {
      inflow += nozzles[NOZZLE (port)].inflow;
      power += nozzles[NOZZLE (port)].power;
    }
  if (!fb_contents_add (&self->contents, &shell, inflow * fb_step_s (call), power * fb_step_s (call)))
    fb_fault (call);
  picture_phases (self->contents.stream.p, &now);
  move_steam (call, self, &was, &now, (feed->inflow * was.w.h - feed->power) / was.hc);
}

FB_DEFINE_EQUIPMENT (
    drum, Drum, .name = "Drum", .group = N_ ("Plant"),
    .summary = N_ ("Boiler drum with its risers and downcomers"),
    .help = N_ ("The natural-circulation boiler of Åström and Bell, whose level shrinks and swells. It "
                "starts at rest for the initial pressure, flow and level, if the heat is that which turns "
                "the feed into steam. The presets are those of a 160 MW unit at medium load."),
    .details = N_ ("Flooded, it gives water at the steam nozzle. Boiled dry, it gives superheated steam at "
                   "every nozzle, and above 800 °C it is marked bad."),
    .equation = "d(mass)/dt = Σ q\nd(mass·u + metal·metal_cp·t)/dt = Σ q·h + heat\nlevel = (water + steam "
                "under the surface)/area − normal_level",
    .is_state = true,
    .glyph = "M 50 0 L 50 10 M 0 50 L 10 50 M 50 90 L 50 100 M 50 10 C 72 10 90 28 90 50 C 90 72 72 90 50 90 "
             "C 28 90 10 72 10 50 C 10 28 28 10 50 10 Z M 18 50 C 26 44 32 44 39 50 C 46 56 54 56 61 50 C 68 "
             "44 74 44 82 50");
