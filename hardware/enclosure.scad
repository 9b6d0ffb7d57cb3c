// The Zonk box: a hub for the Pi and the screen, with one identical pod for each seat bolted round it.
// Millimetres, seen from above. Seat 1 is at the bottom (-y) and reads the screen the right way up.

/* [What to make] */
build = "six-seat"; // [six-seat, four-seat]
pi = "full-size"; // [full-size, zero]
part = "assembled"; // [assembled, exploded, fit-test, hub-top, hub-floor, seat-top, seat-floor]
bed = 220;

/* [Measure your parts] */
button_hole = 24.4;
// The widest of a button's rim, clips and nut
button_clearance = 30;
// From the top face to the end of a button's wired terminals
button_depth = 38;
// For the holder of a 5 mm LED
led_hole = 8.2;
piezo_diameter = 14.4;
oled_board = [72, 44];
// Between the centres of the board's screw holes
oled_holes = [67, 39];
// From the middle of those holes to the middle of the lit area, seen from the front
oled_window_offset = [0, 0];
// The lit area is 55 x 27.5
oled_window = [58, 30.5];
// How far the glass, with its frame, stands above the board
oled_glass = 4;
lamp_board = [60, 40];
lamp_board_holes = [56, 36];

/* [Shape] */
// From the centre to a side of the hub
hub_reach = 76;
seat_depth = 65;
height = 48;
wall = 2.4;
// Snap-in buttons grip 2 to 3 mm
top = 2.8;
floor = 2.4;
button_pitch = 34;
legend_depth = 25;
cable_opening = [11, 8];

/* [Hidden] */
$fn = 48;
nudge = 0.01;

seats = build == "six-seat" ? 6 : 4;
lit_buttons = build == "six-seat";
half_angle = 180 / seats;
reach = hub_reach + seat_depth;
front_half = 1.5 * button_pitch + 5;
corner_reach = reach * cos(half_angle) + front_half * sin(half_angle);

post = 7.5;        // for the floors' screws
small_post = 5.5;  // for circuit boards
standoff = 5;
pi_headroom = 29;  // the board, its header, and jumper leads bent over
oled_headroom = 5; // the board, and wires soldered flat to it
engraving = 0.6;
arch = [24, 20];
bolt = [30, 8];    // from the middle of a side, and above the floor

// ---- Where things go --------------------------------------------------------------------------------------
// An outline is a list of sides, [direction it faces, distance from the centre].
// A footprint is [name, centre, size of a rectangle, radius added round it].

function toward(angle) = [cos(angle), sin(angle)];
function disc(name, at, diameter) = [name, at, [0, 0], diameter / 2];
function slab(name, at, size) = [name, at, size, 0];
function corners(at, size) = [for (x = [-1, 1], y = [-1, 1]) at + [x * size.x, y * size.y] / 2];

// Where two sides meet, after each is moved inwards.
function corner(a, b, inset = 0) =
    ((a[1] - inset) * toward(b[0] - 90) - (b[1] - inset) * toward(a[0] - 90)) / sin(b[0] - a[0]);
function vertices(outline, inset = 0) =
    [for (i = [0 : len(outline) - 1]) corner(outline[i], outline[(i + 1) % len(outline)], inset)];

hub_outline = [for (i = [0 : seats - 1]) [-90 + i * 2 * half_angle, hub_reach]];
seat_outline = [
    [90, -hub_reach], [180 - half_angle, 0], [270 - half_angle, corner_reach],
    [270, reach], [270 + half_angle, corner_reach], [360 + half_angle, 0],
];

post_inset = wall + post / 2 - 1;
hub_posts = vertices(hub_outline, post_inset);
seat_posts = [
    for (side = [-1, 1]) each [
        [side * button_pitch / 2, -hub_reach - post_inset],
        let (at = vertices(seat_outline, post_inset)[3]) [side * at.x, at.y],
    ]
];

button_row = -hub_reach - wall - 3 - button_clearance / 2;
buttons = [for (i = [-1 : 1]) [i * button_pitch, button_row]]; // HOLD, ROLL, BANK from the player's left
seat_lamps = lit_buttons ? [] : [[1.85 * button_pitch, button_row]];
legend = slab("legend", [0, 3 + legend_depth / 2 - reach], [3 * button_pitch, legend_depth]);
// In the middle of the cut corner, so that a cable leaves between two players
cable_wall = [vertices(seat_outline)[3], vertices(seat_outline)[4]];
cable_exit = 0.42 * cable_wall[0] + 0.58 * cable_wall[1];

hits_lamp = [0, 37];
piezo = [0, -39];
oled_posts = corners(-oled_window_offset, oled_holes);

// The header runs along the Pi's +y edge, and the SD card is at its -x end.
pi_size = pi == "zero" ? [65, 30] : [85, 56];
pi_corner = [-56, 40];
pi_centre = pi_corner + [pi_size.x, -pi_size.y] / 2;
pi_hole_span = [58, pi_size.y - 7];
pi_posts = corners([pi_corner.x + 3.5 + pi_hole_span.x / 2, pi_centre.y], pi_hole_span);
pi_plugs = pi == "zero"
    ? [slab("plugs", pi_corner + [48, -30 - 16], [26, 31])]
    : [slab("power plug", pi_corner + [11, -56 - 16.5], [13, 32]), slab("USB plug", pi_corner + [85 + 21, -28], [40, 18])];
lamp_board_centre = [8, -43];
lamp_board_posts = lit_buttons ? corners(lamp_board_centre, lamp_board_holes) : [];

// ---- Checks -----------------------------------------------------------------------------------------------

function gap(a, b) =
    norm([for (i = [0, 1]) max(0, abs(a[1][i] - b[1][i]) - (a[2][i] + b[2][i]) / 2)]) - a[3] - b[3];
function extent(thing, angle) =
    thing[1] * toward(angle) + [abs(cos(angle)), abs(sin(angle))] * thing[2] / 2 + thing[3];
function span(points) = [for (i = [0, 1]) max([for (p = points) p[i]]) - min([for (p = points) p[i]])];
function posts_at(points) = [for (at = points) disc("screw post", at, post)];

module check_layout(outline, things, posts = []) {
    all = concat(things, posts_at(posts));
    for (i = [0 : len(things) - 1]) {
        for (side = outline)
            assert(extent(things[i], side[0]) <= side[1] - wall, str("The ", things[i][0], " runs into a wall"));
        for (j = [0 : len(all) - 1]) if (j > i)
            assert(gap(all[i], all[j]) > 0, str("The ", all[i][0], " collides with the ", all[j][0]));
    }
}

module check() {
    assert(build == "six-seat" || build == "four-seat", "build is six-seat or four-seat");
    assert(pi == "zero" || pi == "full-size", "pi is zero or full-size");
    assert(max(span(vertices(hub_outline))) <= bed, "The hub does not fit the bed");
    assert(max(span(vertices(seat_outline))) <= bed, "A seat does not fit the bed");
    assert(button_hole < button_clearance, "button_clearance is smaller than the button's hole");
    assert(button_depth <= height, "The buttons reach the floor");
    assert(standoff + pi_headroom <= height - top - oled_glass - oled_headroom, "The Pi's leads reach the OLED");
    for (at = oled_posts)
        assert(gap(disc("", at, small_post), slab("", [0, 0], oled_window)) > 0, "The OLED's posts are in its window");

    seat_face = concat(
        [for (at = buttons) disc("button", at, button_clearance)],
        [for (at = seat_lamps) disc("seat lamp", at, led_hole + 4)]);
    check_layout(seat_outline, seat_face, seat_posts);
    check_layout(seat_outline, concat(seat_face, [legend]));
    assert(norm(cable_exit - cable_wall[1]) >= cable_opening.x / 2 + wall, "The cable opening runs into a wall");
    check_layout(hub_outline, [
        slab("OLED", -oled_window_offset, oled_board),
        disc("hits lamp", hits_lamp, led_hole + 4),
        disc("piezo", piezo, piezo_diameter + 3),
    ], hub_posts);
    check_layout(hub_outline, concat(
        [slab("Pi", pi_centre, pi_size)], pi_plugs,
        lit_buttons ? [slab("lamp board", lamp_board_centre, lamp_board)] : []), hub_posts);
}

// ---- Parts, as they stand in the box: z = 0 is the upper face of the floor --------------------------------

module at_each(points) for (at = points) translate(at) children();
module at_each_seat() for (i = [0 : seats - 1]) rotate(-i * 2 * half_angle) children(); // clockwise
module layer(from, to) translate([0, 0, from]) linear_extrude(to - from) children();
module ring(outside, inside) difference() { circle(d = outside); circle(d = inside); }
module label(words, size) text(words, size, "Liberation Sans:style=Bold", halign = "center", valign = "center");

// Walls and screw posts under a top face, in which the children are cut.
module shell(outline, posts) {
    layer(height - top, height) difference() { polygon(vertices(outline)); children(); }
    layer(0, height - top + nudge) difference() {
        polygon(vertices(outline));
        difference() { polygon(vertices(outline, wall)); at_each(posts) circle(d = post); }
        at_each(posts) circle(d = 2.6);
    }
}

// Openings in walls reach down to the floor, so wires are laid in with their plugs on and nothing overhangs.
module notch(size) translate([-size.x / 2, -wall - 1, -1]) cube([size.x, 2 * wall + 2, size.y + 1]);

module joint() translate([0, -hub_reach, 0]) {
    notch(arch);
    for (side = [-1, 1]) translate([side * bolt.x, 0, bolt.y]) rotate([90, 0, 0])
        cylinder(d = 3.4, h = 2 * wall + 2, center = true, $fn = 12);
}

module oled_mount() layer(height - top - oled_glass, height - top + nudge) at_each(oled_posts) ring(small_post, 1.7);

module hub_top() {
    difference() {
        shell(hub_outline, hub_posts) {
            square(oled_window, center = true);
            translate(hits_lamp) circle(d = led_hole);
            translate(piezo) circle(d = 4);
        }
        at_each_seat() joint();
        if (engraving > 0) layer(height - engraving, height + 1) {
            translate(hits_lamp + [0, 12]) label("HITS", 6);
            for (seat = [1 : seats]) rotate((1 - seat) * 2 * half_angle)
                translate([0, 10 - hub_reach]) label(str(seat), 9);
        }
    }
    oled_mount();
    layer(height - top - 5, height - top + nudge) translate(piezo) ring(piezo_diameter + 3, piezo_diameter);
}

module seat_top() difference() {
    shell(seat_outline, seat_posts) {
        at_each(buttons) circle(d = button_hole);
        at_each(seat_lamps) circle(d = led_hole);
    }
    joint();
    translate(cable_exit) rotate(half_angle) notch(cable_opening);
}

module plate(outline, posts) layer(-floor, 0) difference() {
    polygon(vertices(outline));
    at_each(posts) circle(d = 3.4);
    children();
}

module hub_floor() {
    // The vents are underneath, away from spilt drinks.
    plate(hub_outline, hub_posts) for (x = [-21 : 7 : 21])
        translate([pi_corner.x + 32.5 + x, pi_centre.y]) square([3, pi_size.y - 10], center = true);
    layer(-nudge, standoff) {
        at_each(pi_posts) ring(small_post, 2.1);
        at_each(lamp_board_posts) ring(small_post, 1.7);
    }
}

// A cable tie through the two slots takes any pull on the cables.
module seat_floor() plate(seat_outline, seat_posts)
    translate(cable_exit) rotate(half_angle) for (x = [-4, 4]) translate([x, 14]) square([2, 4.5], center = true);

// A quick print on which to try a button, an LED holder, the piezo and the OLED.
module fit_test() {
    button = [oled_board.x / 2 + button_clearance / 2 + 2, 0];
    beside = button.x + button_clearance / 2 + 11;
    layer(height - top, height) difference() {
        translate(-oled_board / 2 - [4, 4]) square([oled_board.x / 2 + beside + 16, oled_board.y + 8]);
        square(oled_window, center = true);
        translate(button) circle(d = button_hole);
        translate([beside, 13]) circle(d = led_hole);
        translate([beside, -11]) circle(d = 4);
    }
    oled_mount();
    layer(height - top - 5, height - top + nudge) translate([beside, -11]) ring(piezo_diameter + 3, piezo_diameter);
}

module face_down() translate([0, 0, height]) rotate([0, 180, 0]) children();
module on_the_bed() translate([0, 0, floor]) children();
module centred() translate([0, hub_reach + seat_depth / 2, 0]) children();

// ---- Pictures ---------------------------------------------------------------------------------------------

module lamp(colour) {
    color("silver") layer(height, height + 1) circle(d = led_hole + 2);
    color(colour) translate([0, 0, height + 1.5]) sphere(d = 5.5);
}

module dressed_seat() {
    color("SteelBlue") render() seat_top();
    color("white") layer(height, height + 0.2) translate(legend[1]) square(legend[2], center = true);
    for (i = [0 : 2]) {
        translate(buttons[i]) {
            color("#333") layer(height, height + 2.5) circle(d = button_clearance - 2);
            color(["white", "gold", "LimeGreen"][i]) layer(height - 25, height + 5.5) circle(d = button_hole - 3);
        }
        color("black") layer(height, height + 0.4) translate([buttons[i].x, legend[1].y])
            label(["HOLD", "ROLL", "BANK"][i], 6.5);
    }
    at_each(seat_lamps) lamp("orange");
}

module dressed_hub() {
    color("LightSteelBlue") render() hub_top();
    color("#222") layer(height - engraving - 0.3, height - engraving + 0.1) difference() { // ink in the lettering
        polygon(vertices(hub_outline, wall));
        square(oled_window + [1, 1], center = true);
    }
    color("black") layer(height - top - oled_glass, height - top - 0.1) square(oled_window + [3, 3], center = true);
    color("white") layer(height - top - 0.1, height - top) label("ZONK", 12);
    translate(hits_lamp) lamp("red");
}

module dressed_floor() {
    color("LightSteelBlue") render() hub_floor();
    color("ForestGreen") layer(standoff, standoff + 1.6) translate(pi_centre) square(pi_size, center = true);
    color("#222") layer(standoff, standoff + 10) translate(pi_corner + [32.5, -3.5]) square([51, 5], center = true);
    color("gray") layer(standoff, standoff + 8) for (plug = pi_plugs) translate(plug[1]) square(plug[2], center = true);
    if (lit_buttons) color("tan") layer(standoff, standoff + 1.6) translate(lamp_board_centre)
        square(lamp_board, center = true);
}

module whole_box(apart) {
    translate([0, 0, 3.4 * apart]) dressed_hub();
    dressed_floor();
    at_each_seat() translate([0, -1.2 * apart, 0]) {
        dressed_seat();
        color("LightSteelBlue") translate([0, 0, -0.6 * apart]) render() seat_floor();
    }
}

check();
echo(seats = seats, seat_lamp_holes = len(seat_lamps));

if (part == "assembled") whole_box(0);
else if (part == "exploded") whole_box(40);
else if (part == "fit-test") face_down() fit_test();
else if (part == "hub-top") face_down() hub_top();
else if (part == "hub-floor") on_the_bed() hub_floor();
else if (part == "seat-top") face_down() centred() seat_top();
else if (part == "seat-floor") on_the_bed() centred() seat_floor();
else assert(false, str("There is no part called ", part));
