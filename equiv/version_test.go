package equiv_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var versionPairs = []formtest.Pair{
	same("v prefix", "v1.4.2", "1.4.2"),
	same("v prefix in config", "2.0.0", "v2.0.0"),
	same("two parts", "1.20", "v1.20"),
	same("two-digit parts", "10.11.12", "v10.11.12"),
	same("suffix kept", "v1.4.0-rc.1+b5", "1.4.0-rc.1+b5\n"),
	same("a word after a dot, with an underscore", "v8.0.mysql_aurora.3.05.2", "8.0.mysql_aurora.3.05.2"),
	differ("minor 20 against 2", "1.20", "1.2"),
	differ("text prefix is not a version prefix", "1.20.3", "1.2"),
	differ("real minor upgrade", "1.30.6", "1.31"),
	differ("pre-release", "1.4.0-rc.1", "1.4.0"),
	differ("omitted patch", "1.2", "1.2.0"),
	differ("build metadata", "1.4.0+k3s1", "1.4.0+k3s2"),
	differ("leading zero", "22.04", "22.4"),
	differ("word that starts with v", "vault", "ault"),
}

func TestVersion(t *testing.T) { formtest.Form(t, equiv.Version, versionPairs) }

func FuzzVersion(f *testing.F) { formtest.Fuzz(f, equiv.Version, versionPairs) }

var partialVersionPairs = []formtest.Pair{
	same("patch chosen", "1.2.7", "1.2"),
	same("minor chosen", "v1.2.7", "1"),
	same("vendor suffix", "1.29.4-gke.100", "v1.29"),
	same("build chosen", "1.4.0+k3s1", "1.4.0"),
	same("same pre-release", "v1.4.0-rc.1", "1.4.0-rc.1"),
	same("vendor build of a full version", "1.29.4-gke.100", "1.29.4"),
	same("vendor build with a commit", "1.29.4-eks-036c24b", "1.29"),
	same("add-on build", "v1.18.1-eksbuild.3", "1.18"),
	same("two vendor words", "16.2.0-debian-12-r5", "16"),
	same("package revision", "1.29.3-1", "1.29"),
	same("GKE at patch 0", "1.30.0-gke.1167000", "1.30"),
	same("EKS with a short commit", "v1.20.0-eks-d88609", "1.20"),
	same("a commit that spells a pre-release word", "v1.29.4-eks-3ea5512", "1.29"),
	same("EKS Distro", "v1.29.0-eks-1-29-3", "1.29"),
	same("AKS long-term support", "1.27.100-akslts", "1.27.100"),
	same("DigitalOcean", "1.31.0-do.3", "1.31"),
	same("Alibaba", "1.28.0-aliyun.1", "1.28"),
	same("Tencent", "v1.10.5-tke.3", "1.10.5"),
	same("Volcengine", "v1.32.0-vke.8", "1.32"),
	same("Huawei", "v1.17.9-r0-CCE20.7.1.B003-17.36.3", "1.17.9"),
	same("Mirantis", "v1.27.0-mirantis-1", "1.27"),
	same("RKE", "v1.10.0-rancher1-2", "1.10"),
	same("RKE2", "v1.30.0+rke2r1", "1.30"),
	same("Tanzu", "v1.31.4---vmware.1-fips-vkr.3", "1.31.4"),
	same("MicroK8s", "v1.19.0-34+1a52fbf0753680", "1.19"),
	same("IBM", "1.29.4_1531", "1.29"),
	same("Dataproc", "2.1.0-rocky8", "2.1"),
	same("RDS extended support", "5.7.44-RDS.20240208.R2.20240210", "5.7.44"),
	same("RDS for Oracle", "19.0.0.0.ru-2020-04.rur-2020-04.r1", "19"),
	same("RDS for SQL Server", "15.00.4322.2.v1", "15.00"),
	same("RDS for Db2", "11.5.9.0.sb00000000.r1", "11.5"),
	same("Aurora", "8.0.mysql_aurora.3.05.2", "8.0"),
	same("an unknown vendor within the series", "1.29.10-acme.2", "1.29"),
	same("an edition that the API chose", "16.2.0-ee", "16.2"),
	differ("an edition removed from the config", "16.2.1-ee", "16.2.1"),
	differ("a system removed from the config", "1.25.3-alpine", "1.25.3"),
	differ("another engine", "16.4-limitless", "16.4"),
	differ("another product", "4.14.20_1556_openshift", "4.14"),
	differ("an unknown word at the start of the series", "1.2.0-wip", "1.2"),
	differ("an unknown word after a dot", "1.2.3.wip", "1.2"),
	differ("a pre-release of a patch", "21.0.2-ea", "21"),
	differ("a milestone of a patch", "1.2.3-M1", "1.2"),
	differ("an edition's pre-release", "1.5.0-RC1-debian10", "1.5"),
	differ("a vendor's word in a pre-release's name", "1.2.0-release-candidate", "1.2"),
	differ("a letter after the number", "3.13.1a1", "3.13"),
	differ("revision of a full version", "1.4.0-1", "1.4.0"),
	differ("milestone", "1.2.0-M1", "1.2"),
	differ("early access", "21.0.0-ea", "21"),
	differ("next", "1.2.0-next.3", "1.2"),
	differ("a pre-release of any name", "1.2.0-prerelease", "1.2"),
	differ("numeric pre-release", "1.2.0-0.3.7", "1.2"),
	differ("starts like a vendor", "1.2.0-rc1", "1.2"),
	differ("vendor's pre-release", "1.29.4-gke.100-preview", "1.29"),
	differ("text prefix", "1.20", "1.2"),
	differ("config says more", "1.2", "1.2.7"),
	differ("pre-release of the version", "1.4.0-rc.1", "1.4.0"),
	differ("pre-release within the series", "1.4.0-beta2", "1.4"),
	differ("suffix in config", "1.4.0-gke.1.5", "1.4.0-gke.1"),
	differ("not a version", "latest.1", "latest"),
}

func TestPartialVersion(t *testing.T) { formtest.Match(t, equiv.PartialVersion, partialVersionPairs) }

func FuzzPartialVersion(f *testing.F) { fuzzMatch(f, equiv.PartialVersion, partialVersionPairs) }
