package daemon

import "testing"

// The numbers are those of statfs(2).
func TestForeignMountsAreNamed(t *testing.T) {
	for fileSystem, want := range map[uint32]string{
		0x6969:     "a network mount",
		0xff534d42: "a network mount",
		0x01021997: "a Windows drive or a virtual machine's shared folder",
		0xef53:     "",
		0x794c7630: "",
	} {
		if got := foreignKind(fileSystem); got != want {
			t.Errorf("%#x: got %q, want %q", fileSystem, got, want)
		}
	}
}
