package sshform_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/tfschemakit/tfschemakit/equiv/sshform"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var same, differ = formtest.Same, formtest.Differ

var publicKeyPairs = []formtest.Pair{
	same("comment stripped", "ssh-ed25519 "+edData, "ssh-ed25519 "+edData+" deploy@example.com"),
	same("final newline", "ssh-rsa "+rsaData, "ssh-rsa "+rsaData+"\n"),
	same("file() newline", "ssh-ed25519 "+edData+" deploy@example.com", "ssh-ed25519 "+edData+" deploy@example.com\n"),
	same("comment replaced", "ecdsa-sha2-nistp256 "+ecdsaData+" made by server", "ecdsa-sha2-nistp256 "+ecdsaData+" deploy@example.com"),
	same("extra blanks", "ssh-ed25519 "+edData, "  ssh-ed25519  "+edData+" "),
	same("two keys, comments stripped", "ssh-ed25519 "+edData+"\nssh-ed25519 "+edOtherData, "ssh-ed25519 "+edData+" deploy@example.com\nssh-ed25519 "+edOtherData+" deploy@example.com\n"),
	same("ECDSA with newline", "ecdsa-sha2-nistp256 "+ecdsaData, "ecdsa-sha2-nistp256 "+ecdsaData+"\n"),
	same("files saved on Windows and joined", ed+"\n"+otherEd, "\ufeff"+ed+" one\r\n\ufeff"+otherEd+" two\r\n"),
	same("comment and blank lines", ed, "# deploy key\n\n"+ed+"\n"),
	same("same options", `no-pty,command="a b" `+ed, "no-pty,command=\"a b\"\t"+ed+" note"),
	differ("other key, same comment", "ssh-ed25519 "+edData+" deploy@example.com", "ssh-ed25519 "+edOtherData+" deploy@example.com"),
	differ("blanks in option, other key", `command="echo a b" ssh-ed25519 `+edData, `command="echo a b" ssh-ed25519 `+edOtherData),
	differ("second key added", "ssh-ed25519 "+edData+" deploy@example.com", "ssh-ed25519 "+edData+" deploy@example.com\nssh-ed25519 "+edOtherData),
	differ("second key differs", "ssh-ed25519 "+edData+"\nssh-ed25519 "+edOtherData, "ssh-ed25519 "+edData+"\necdsa-sha2-nistp256 "+ecdsaData),
	differ("base64 case", "ssh-ed25519 "+edData, "ssh-ed25519 "+edRecasedData),
	differ("both unparseable", "ssh-rsa !one", "ssh-rsa !two"),
	differ("option removed", "no-pty "+ed, ed),
	differ("option changed", `from="192.0.2.1" `+ed, `from="192.0.2.2" `+ed),
	differ("blanks inside an option", `command="a b" `+ed, `command="a  b" `+ed),
	differ("key order", ed+"\n"+otherEd, otherEd+"\n"+ed),
	differ("key repeated", ed, ed+"\n"+ed),
	differ("key commented out", ed+"\n"+otherEd, ed+"\n# "+otherEd),
	differ("damaged second line", ed, ed+"\nssh-rsa AAAA"),
	differ("wrong type", ed, "ssh-rsa "+edData),
	differ("user before the type", "ann:"+ed, "bob:"+ed),
	differ("second key on the same line", ed, ed+" "+otherEd),
	differ("second key after a carriage return", ed, ed+"\r"+otherEd),
	differ("comments alone", "# one", "# two"),
}

func TestPublicKey(t *testing.T) { formtest.Form(t, sshform.PublicKey, publicKeyPairs) }

func FuzzPublicKey(f *testing.F) { formtest.Fuzz(f, sshform.PublicKey, publicKeyPairs) }

const (
	edData        = "AAAAC3NzaC1lZDI1NTE5AAAAIOXB4VIngD7cS1KuPI3ne6xL9brrHQ2babxWiJ4Iic6o"
	rsaData       = "AAAAB3NzaC1yc2EAAAADAQABAAABAQDofGM6k68pOzeRm3vXP/YSVl7M0lkRXVLnZ5kL0CyNS4bkFpmh56qXkSfAwKw5fa6ppJFKv7HHcjncdLzbO/t2NHnpJIDna4o/9uaSbtCp5QO13/Cx7iGldFRdmf4enODVIF1cwJuS6PpohW5xgzC+yygJSI8bQpB4ORDU9qtq2OPn7EqPdiH4SxOZw0L2mf5/jBCiNtrFdsSSDG65oLFDMN9WQ1HDS6/VsKCgMesvomBTv5SFClv6u865cD5Z0k9OZTEyF/PAoIs1J1bEP3+7EOPA0ir9Khr6ZNKDZtnrb3y8rtxJPHvNrArXU2QlqvqZ6/j2ZYmjjmOkaX2R2kM/"
	ecdsaData     = "AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBMv3OavqE4VNT6G2SoBrjwjolN/u7dWn0U5F4oKt32/Wr1x1y7064pvoeH3g11Le7UVSGHg3AcWQFQ5QHQuZ9P8="
	edOtherData   = "AAAAC3NzaC1lZDI1NTE5AAAAIBdEwRNMvrXOP/8bd0cnhE0wi5ePAI1ObnezEYhAhCRP"
	edRecasedData = "AAAAC3NzaC1lZDI1NTE5AAAAIOXB4VIngD7cS1KuPI3ne6xL9brrHQ2babxWiJ4Iic6O"

	ed      = "ssh-ed25519 " + edData
	otherEd = "ssh-ed25519 " + edOtherData
)

func TestCertificate(t *testing.T) {
	signer, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	if err != nil {
		t.Fatal(err)
	}
	certify := func(user string) string {
		cert := &ssh.Certificate{Key: signer.PublicKey(), CertType: ssh.UserCert, ValidPrincipals: []string{user}}
		if err := cert.SignCert(rand.Reader, signer); err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(cert)))
	}
	web := certify("web")
	formtest.Form(t, sshform.PublicKey, []formtest.Pair{
		same("comment", web, web+" note\n"),
		differ("principal", web, certify("root")),
		differ("certificate against its key", web, string(ssh.MarshalAuthorizedKey(signer.PublicKey()))),
	})
}
