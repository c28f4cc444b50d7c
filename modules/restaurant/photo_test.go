package restaurant_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"ftgo/platform/auth"
)

// sideways is a wide JPEG whose EXIF block says that the camera was held upright.
func sideways(t *testing.T) string {
	t.Helper()
	var plain bytes.Buffer
	require.NoError(t, jpeg.Encode(&plain, image.NewGray(image.Rect(0, 0, 2400, 600)), nil))
	const turnRight = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	return plain.String()[:2] + turnRight + plain.String()[2:]
}

func TestAPhotoIsServedUprightSmallAndWithoutMetadata(t *testing.T) {
	t.Parallel()
	s := start(t)

	path := s.Do(http.MethodPost, s.api+"/photos", "image/jpeg", sideways(t)).Is(http.StatusCreated).Field("photo")

	served := s.AsPrincipal(auth.Principal{}).Get(path).Is(http.StatusOK)
	require.Contains(t, served.Header().Get("Cache-Control"), "immutable")
	require.NotContains(t, served.Body.String(), "Exif")
	size, err := jpeg.DecodeConfig(served.Body)
	require.NoError(t, err)
	require.Equal(t, image.Pt(300, 1200), image.Pt(size.Width, size.Height))
	s.Do(http.MethodPost, s.api+"/photos", "", sideways(t)).Has("photo", path)
}

func TestWhatIsNoPhotoOrTooLargeIsRefused(t *testing.T) {
	t.Parallel()
	s := start(t)

	s.Do(http.MethodPost, s.api+"/photos", "image/svg+xml", "<svg/>").Is(http.StatusUnprocessableEntity).Says("not a JPEG")
	s.Do(http.MethodPost, s.api+"/photos", "image/gif", "GIF89a\xff\xff\xff\xff\x00\x00\x00").Is(http.StatusRequestEntityTooLarge).Says("50 megapixels")
}
