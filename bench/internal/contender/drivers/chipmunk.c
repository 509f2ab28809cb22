// Steps elastic discs in a box with Chipmunk2D. driver.go describes the input and output.
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
	double pos[3], vel[3], radius, mass;
} Ball;

static void fail(const char *problem) {
	fprintf(stderr, "%s\n", problem);
	exit(1);
}

static double now(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec + t.tv_nsec * 1e-9;
}

// The walls are thick, since Chipmunk does not sweep and a disc would cross a thin one.
static void add_walls(cpSpace *space, double width, double height) {
	const double r = 0.25;
	cpVect corners[] = {{-r, -r}, {width + r, -r}, {width + r, height + r}, {-r, height + r}};
	for (int i = 0; i < 4; i++) {
		cpShape *wall = cpSegmentShapeNew(cpSpaceGetStaticBody(space), corners[i], corners[(i + 1) % 4], r);
		cpShapeSetElasticity(wall, 1);
		cpSpaceAddShape(space, wall);
	}
}

static cpBody *add_disc(cpSpace *space, const Ball *ball) {
	cpBody *body = cpSpaceAddBody(space, cpBodyNew(ball->mass, INFINITY));
	cpBodySetPosition(body, cpv(ball->pos[0], ball->pos[1]));
	cpBodySetVelocity(body, cpv(ball->vel[0], ball->vel[1]));
	cpShapeSetElasticity(cpSpaceAddShape(space, cpCircleShapeNew(body, ball->radius, cpvzero)), 1);
	return body;
}

int main(int argc, char **argv) {
	if (argc != 11) fail("arguments: FINAL COUNT WIDTH HEIGHT STEP WARM-UP TIMED ITERATIONS CELL BUCKETS");
	size_t count = atol(argv[2]);
	double step = atof(argv[5]);
	int warm_up = atoi(argv[6]), timed = atoi(argv[7]);

	Ball *balls = calloc(count, sizeof *balls);
	cpBody **bodies = calloc(count, sizeof *bodies);
	if (!balls || !bodies) fail("out of memory");
	if (fread(balls, sizeof *balls, count, stdin) != count) fail("too few balls on standard input");

	cpSpace *space = cpSpaceNew();
	cpSpaceSetIterations(space, atoi(argv[8]));
	cpSpaceUseSpatialHash(space, atof(argv[9]), atoi(argv[10]));
	add_walls(space, atof(argv[3]), atof(argv[4]));
	for (size_t i = 0; i < count; i++) bodies[i] = add_disc(space, &balls[i]);

	for (int i = 0; i < warm_up; i++) cpSpaceStep(space, step);
	double began = now();
	for (int i = 0; i < timed; i++) cpSpaceStep(space, step);
	double seconds = now() - began;

	for (size_t i = 0; i < count; i++) {
		cpVect pos = cpBodyGetPosition(bodies[i]), vel = cpBodyGetVelocity(bodies[i]);
		balls[i] = (Ball){{pos.x, pos.y}, {vel.x, vel.y}, balls[i].radius, balls[i].mass};
	}
	FILE *final = fopen(argv[1], "wb");
	if (!final || fwrite(balls, sizeof *balls, count, final) != count || fclose(final)) fail("cannot write the final state");
	printf("version: %s\nseconds: %.9f\n", cpVersionString, seconds);
	return 0;
}
