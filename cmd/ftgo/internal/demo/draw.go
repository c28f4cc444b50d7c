package demo

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
)

// rgb is a colour as 0xRRGGBB.
type rgb uint32

// canvas paints a dish from above. Its unit is the radius of the plate, and 0,0 is the middle.
type canvas struct {
	picture     *image.RGBA
	x, y, scale float64
	random      *rand.Rand
}

// layer is one ingredient, or what it is served on.
type layer func(c canvas)

// stroke paints a line with round ends. With no length it is a disc.
func (c canvas) stroke(paint rgb, opacity, x, y, radius, length, angle float64) {
	x, y, radius, length = c.x+x*c.scale, c.y+y*c.scale, radius*c.scale, length*c.scale
	sin, cos := math.Sincos(angle)
	reach := int(radius+length) + 2
	area := image.Rect(int(x)-reach, int(y)-reach, int(x)+reach, int(y)+reach).Intersect(c.picture.Rect)
	mask := image.NewAlpha(area)
	for py := area.Min.Y; py < area.Max.Y; py++ {
		for px := area.Min.X; px < area.Max.X; px++ {
			dx, dy := float64(px)-x, float64(py)-y
			along, across := max(math.Abs(dx*cos+dy*sin)-length, 0), dy*cos-dx*sin
			cover := min(max(radius-math.Sqrt(along*along+across*across)+0.5, 0), 1)
			mask.Pix[mask.PixOffset(px, py)] = uint8(255 * cover * opacity)
		}
	}
	draw.DrawMask(c.picture, area, paint.uniform(), image.Point{}, mask, area.Min, draw.Over)
}

func (c rgb) uniform() image.Image {
	return image.NewUniform(color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 255})
}

// disc is a round of something, which casts a shadow.
func disc(paint rgb, radius float64) layer { return pieces(paint, 1, radius, 0, 0) }

// pieces spreads things evenly, as a sunflower does its seeds, to a distance from the middle.
func pieces(paint rgb, count int, radius, length, spread float64) layer {
	const goldenAngle = 2.39996
	return func(c canvas) {
		turn := c.random.Float64() * 2 * math.Pi
		for i := range count {
			sin, cos := math.Sincos(turn + float64(i)*goldenAngle + c.random.Float64()*0.3)
			distance, angle := spread*math.Sqrt((float64(i)+0.5)/float64(count)), c.random.Float64()*math.Pi
			x, y, shade := distance*cos, distance*sin, min(radius/6, 0.03)
			c.stroke(0x301800, 0.16, x+shade, y+shade, radius, length, angle)
			c.stroke(paint, 1, x, y, radius, length, angle)
		}
	}
}

// at moves layers away from the middle, toward an hour of the clock.
func at(hour, distance float64, layers ...layer) layer {
	return func(c canvas) {
		sin, cos := math.Sincos(hour * math.Pi / 6)
		c.x, c.y = c.x+distance*sin*c.scale, c.y-distance*cos*c.scale
		all(layers...)(c)
	}
}

func all(layers ...layer) layer {
	return func(c canvas) {
		for _, paint := range layers {
			paint(c)
		}
	}
}

// setting is where a dish stands in a picture, and the radius of its plate, in pixels.
type setting struct {
	dish        layer
	x, y, scale float64
}

// photograph returns a PNG of dishes on a table. The same dishes always give the same picture.
func photograph(width, height int, table rgb, settings ...setting) ([]byte, error) {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, table.uniform(), image.Point{}, draw.Src)
	for _, s := range settings {
		s.dish(canvas{picture: picture, x: s.x, y: s.y, scale: s.scale, random: rand.New(rand.NewPCG(1, 2))})
	}
	var encoded bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&encoded, picture)
	return encoded.Bytes(), err
}
