package compat_test

import "testing"

const (
	sarifRun    = "runs.[]"
	sarifRule   = sarifRun + ".tool.driver.rules.[]"
	sarifResult = sarifRun + ".results.[]"
)

func TestSARIF(t *testing.T) {
	var document any
	unpack(t, "shop").lelint("-format sarif").decode(t, &document)

	s := shape{"$schema": "string"}
	s.add(sarifRule, shape{"shortDescription.text": "string", "help.markdown": "string", "defaultConfiguration.level": "string"})
	s.add(sarifResult, shape{"ruleId": "string", "ruleIndex": "number", "message.text": "string", "locations": "array", "relatedLocations": "array absent"})
	s.add(sarifResult+".locations.[].physicalLocation.region", shape{"startLine": "number", "startColumn": "number", "endColumn": "number"})
	s.add(sarifResult+".fixes.[].artifactChanges.[].replacements.[]", shape{"deletedRegion.byteOffset": "number", "insertedContent.text": "string"})
	s.check(t, document)

	expectValues(t, document, "version", "2.1.0")
	expectValues(t, document, sarifRun+".tool.driver.name", "lelint")
	expectValues(t, document, sarifRun+".invocations.[].executionSuccessful", true)
	expectValues(t, document, sarifResult+".level", "error", "warning", "note")
	expectValues(t, document, sarifResult+".locations.[].physicalLocation.artifactLocation.uri", "pruner/main.go")
	expectValues(t, document, sarifResult+".locations.[].physicalLocation.artifactLocation.uriBaseId", "%SRCROOT%")
	for rule := range releasedSeverities() {
		expectValues(t, document, sarifRule+".id", rule)
	}
}

// Code scanning reopens a dismissed alert if its fingerprint changes.
func TestSARIFFingerprint(t *testing.T) {
	var document any
	unpack(t, "shop").lelint("-format sarif -enable lockname").decode(t, &document)
	expectValues(t, document, sarifResult+".partialFingerprints.lelintSourceHash/v1", "229e207ca258afb31e1731c0183a3ace:1")
}
