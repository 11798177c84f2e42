<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p>The king<gap extent="1 letter"/>om has a green field.</p><p><s>War is a chosen field</s><s>It has a wide field</s></p></body></text></TEI>
